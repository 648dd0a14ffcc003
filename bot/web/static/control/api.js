import { fill, html } from "../dom.js";
import { word } from "../theme.js";

const asked = new URLSearchParams(location.search);

export const complaint = html("p.complaint", { role: "alert", onclick: () => fill(complaint) });

/** Of another page that needs the key. */
export function pageAddress(path, channel) {
  return `${path}?${new URLSearchParams({ key: asked.get("key"), ...(channel && { channel }) })}`;
}

/** Gives `{ response }` if all went well, and else `{ refusal }`, which has a `problem`. */
async function request(method, path, { query, body } = {}) {
  const search = new URLSearchParams({ channel: asked.get("channel") ?? "", ...query });
  const headers = {
    Authorization: `Bearer ${asked.get("key")}`,
    "Content-Type": "application/json",
  };
  try {
    const response = await fetch(`/api/${path}?${search}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    if (response.ok) return { response };
    return { refusal: await response.json() };
  } catch {
    return { refusal: { problem: word("control.lost") } };
  }
}

/** The response, or null once the reason for there being none is on the page. */
export async function call(method, path, options) {
  fill(complaint);
  const { response, refusal } = await request(method, path, options);
  if (refusal) fill(complaint, refusal.problem);
  return response ?? null;
}

/** Gives `{ ok, body }`, and leaves it to the caller to show a `body.problem`. */
export async function quietly(method, path, options) {
  const { response, refusal } = await request(method, path, options);
  const body = await response?.json().catch(() => null);
  return { ok: Boolean(body), body: body ?? refusal ?? { problem: word("control.lost") } };
}
