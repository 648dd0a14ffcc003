// When more have signed up than there are seats: a way to let them all play.

import { word } from "../../theme.js";
import { Button, useWary } from "../../ui/buttons.js";
import { banner } from "../../ui/page.js";
import { el } from "../../ui/preact.js";
import { send, useRoom } from "../room.js";

export function MoreSeats() {
  const { show, state } = useRoom();
  const { suggest: game, phase } = show.frame ?? {};
  const wary = useWary(game && phase);
  if (!game) return null;
  const action = {
    lobby: { do: "reopen", game, mark: state.mark },
    over: { do: "open", game },
  }[phase];
  const button = action && el(Button, { wary, act: () => send(action) }, word(`more_seats.${action.do}`));
  return banner("more-seats", word(`more_seats.${phase}`), button);
}
