// Each game's picture has:
//   emblem(frame, moving)         its art, outside a turn
//   table(frame)                  the scene while somebody is up
//   badges(frame, player, place)  what goes on a living player's seat
//   act(event, earlier, context)  the scene that acts out an event, if any does

import { ban } from "./ban.js";
import { russian } from "./russian.js";
import { uno } from "./uno.js";

export const PICTURES = { russian, ban, uno };
