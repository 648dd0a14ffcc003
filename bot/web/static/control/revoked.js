// A page cannot read why its socket was refused, so a mod's page asks whether its link still works.

import { request } from "../ui/client.js";

/** Reloading leaves nothing of the control room in the page, only the bot's reason. */
export function leaveIfRevoked() {
  request("GET", "v1/channels").catch(({ status }) => status === 401 && location.reload());
}
