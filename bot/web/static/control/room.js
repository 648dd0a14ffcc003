// What every part of the control room shares: the latest from the bot, and the ways to ask it.

import { ask, orComplain } from "../ui/client.js";
import { createContext, useContext } from "../ui/preact.js";
import { useReading } from "../ui/reading.js";

/**
 * @typedef {object} Latest
 * @property {Wire.ControlHello} hello
 * @property {any} show All that an overlay is sent.
 * @property {Wire.ControlState} state
 * @property {boolean} lost Whether the bot is out of reach.
 * @property {number} visit Counts the times that the page has reached it.
 * @property {boolean} isPractice
 * @property {(text: string) => void} notify Puts a notice in place of the room.
 */

export const Room = createContext(/** @type {Latest} */ ({}));

export const useRoom = () => useContext(Room);

/** As `useReading`, and again whenever the bot comes back. @type {typeof useReading} */
export const useRoomReading = (read, basis, options) =>
  useReading(read, basis, { ...options, line: useRoom().visit });

/** @type {<T>(path: string, query?: Record<string, unknown>) => Promise<T>} */
export const read = (path, query) => ask("GET", path, { query });

/**
 * Gives null once the reason is in the complaint.
 * @type {<T>(path: string, body?: unknown) => Promise<T | null>}
 */
export const post = (path, body) => orComplain(ask("POST", path, { body }));

/**
 * @param {Wire.Open | Wire.Reopen | Wire.Hosting | Wire.Kick | Wire.Unblock | Wire.Rewind
 *   | Wire.Play | Wire.Practise} action
 */
export const send = (action) => post("actions", action);

/**
 * Sends a chat command, as a mod would type it. With a `mark`, only if nothing has moved since.
 * @type {(verb: Wire.Hosting["verb"], rest?: string, mark?: string | null) => Promise<unknown>}
 */
export const command = (verb, rest = "", mark = null) => send({ do: "host", verb, rest, mark });
