// Above the practice table: go live, or start a practice game with one click.

import { prop } from "../games/chance.js";
import { word } from "../theme.js";
import { Button } from "../ui/buttons.js";
import { banner, pageLink } from "../ui/page.js";
import { el, Plain, useMemo } from "../ui/preact.js";
import { send, useRoom } from "./room.js";

/** While the config `isStuck` on a mistake, set-up could save nothing. */
export function Welcome({ isStuck }) {
  const { hello, show } = useRoom();
  const picture = useMemo(() => prop({ total: 6, left: 6 }), [hello.theme.art]);
  const live = hello.channels.find((channel) => !channel.practice);
  const [path, label] = live
    ? ["/control", word("welcome.back", live)]
    : ["/control/setup", word("setup.go")];
  const canGoLive = live || (hello.extras.includes("setup") && !isStuck);
  const goLive = (kind) => canGoLive && pageLink(`button.${kind}`, path, label);
  if (show.frame) return banner("", word("welcome.only_practice"), goLive("main"));
  const starter = ({ game, title }) =>
    el(Button, { kind: "big", act: () => send({ do: "practise", game }) }, title);
  return el(
    ".offers",
    el(".stack.greeting", el(Plain, { content: picture }), el("h2", word("welcome.title"))),
    canGoLive &&
      el(
        "section.box",
        el("h3", word("welcome.live")),
        !live && el("p", word("welcome.live_hint")),
        goLive("main.big"),
      ),
    el(
      "section.box",
      el("h3", word("welcome.practise")),
      el("p", word("welcome.practise_hint")),
      el(".row", hello.forms.filter((form) => !form.is_preset).map(starter)),
    ),
  );
}
