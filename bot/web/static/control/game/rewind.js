// What a rewind would do, as the rules themselves work it out, and the button that does it.

import { word } from "../../theme.js";
import { Button, Form, pageButton, useWary } from "../../ui/buttons.js";
import { complain } from "../../ui/client.js";
import { Prompted } from "../../ui/fields.js";
import { el, useLayoutEffect, useRef, useState } from "../../ui/preact.js";
import { read, send, useRoom, useRoomReading } from "../room.js";

export function RewindPreview({ to, done, cancel }) {
  const { state } = useRoom();
  const [reason, setReason] = useState("");
  const [refusals, setRefusals] = useState(0);
  // It is not read again when a move is made: the bot refuses a rewind that would void a move
  // unseen, and only then does the list change.
  const { value, problem } = useRoomReading(() => read("rewind", { to }), [refusals, state.bans]);
  useLayoutEffect(() => complain(), [to]); // It was about some other press.
  const wary = useWary(value?.mark);
  const place = useRef();
  useLayoutEffect(() => {
    place.current.focus({ preventScroll: true });
    place.current.scrollIntoView({ block: "nearest" });
  }, [Boolean(value)]);

  const rewind = async () => {
    if (await send({ do: "rewind", to, mark: value.mark, reason })) done();
    else setRefusals(refusals + 1);
  };
  const title = word("timeline.preview", { move: to });
  const onKeyDown = (event) => event.key === "Escape" && cancel();
  const effects = value && [
    el(
      "ul",
      { tabindex: 0, "aria-label": title },
      value.void.map((move) => el("li", move)),
    ),
    el("p", value.outcome.join(" ")),
  ];
  return el(
    ".preview",
    { ref: place, tabindex: -1, role: "group", "aria-label": title, onKeyDown },
    el(
      Form,
      { kind: "stack", act: rewind },
      el("strong", title),
      problem ? el("p.mistake", problem) : effects,
      el(Prompted, { maxlength: 100, label: word("timeline.reason"), value: reason, set: setReason }),
      el(
        ".row",
        el(Button, { kind: "grave", wary, off: Boolean(!value || problem) }, word("timeline.confirm")),
        pageButton("", word("timeline.cancel"), cancel),
      ),
    ),
  );
}
