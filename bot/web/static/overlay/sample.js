// A game that nobody is playing, over and over, in place of the bot's feed.

import { sleep } from "../dom.js";
import { showOf } from "../scrubber.js";

export async function playSample(hear) {
  const { hello, steps, settings } = await (await fetch("/sample")).json();
  hear({ hello });
  for (let id = 0; ; id += 1) {
    for (const step of steps) {
      hear({ show: { ...showOf(step), id: `sample ${id}`, age: 0, settings } });
      await sleep(step.seconds * 1000);
    }
  }
}
