// An attempt under way: the code to confirm, the wait for the checks, or what they found wrong.

import { word } from "../theme.js";
import { Button } from "../ui/buttons.js";
import { el } from "../ui/preact.js";
import { findingList, link } from "./findings.js";

/** @param {{ attempt: Wire.Progress, act: import("./setup.js").Act }} props */
export function Attempt({ attempt, act }) {
  const { stage, address = "", code, findings = [], may_insist } = attempt;
  const cancel = () => act({ do: "cancel" });
  return el(
    "section.box.attempt",
    { "aria-live": "polite" },
    stage === "logging_in" && [
      el("h2", word("setup.log_in")),
      el("p", word("setup.log_in_how")),
      el("output.code", code),
      /^https?:/.test(address) && link("button.main.big", address, word("setup.open_twitch")),
      el("p.hint", word("setup.log_in_hint", { address })),
      el("p.lamp.waiting", word("setup.waiting_for_login")),
    ],
    stage === "checking" && el("h2.lamp.waiting", word("setup.checking")),
    stage !== "failed" && el(".row", el(Button, { act: cancel }, word("setup.cancel"))),
    stage === "failed" && [
      el("h2", word("setup.failed")),
      findingList(findings),
      el(
        ".row",
        el(Button, { kind: "main", act: cancel }, word("setup.go_back")),
        may_insist && el(Button, { act: () => act({ do: "insist" }) }, word("setup.insist")),
      ),
    ],
  );
}
