// Reading from the bot, again whenever what was read may have changed.

import { sleep } from "../dom.js";
import { useEffect, useMemo, useState } from "./preact.js";

const REST = 150; // Milliseconds, as is the next.
const RETRY = 3000;

/**
 * The latest `value` of `read(valueBefore)`, or a `problem`. One request is made at a time.
 * It reads when `basis` changes, and `every` so many milliseconds. `put` gives it a newer value,
 * such as a save's answer. A request on a line that has dropped may never end, so a new `line`
 * starts afresh.
 * @template T
 * @param {(before: T | undefined) => Promise<T>} read
 * @param {unknown[]} basis
 * @param {{ every?: number, line?: number }} options
 */
export function useReading(read, basis = [], { every, line } = {}) {
  const [reading, setReading] = useState(/** @type {{ value?: T, problem?: string }} */ ({}));
  const job = useMemo(
    () => ({ read, value: reading.value, puts: 0, stale: false, running: false, ended: false }),
    [line],
  );
  job.read = read;
  const catchUp = async () => {
    job.running = true;
    while (job.stale && !job.ended) {
      job.stale = Boolean(every);
      const { puts } = job;
      let problem;
      try {
        const value = await job.read(job.value);
        if (puts === job.puts) job.value = value;
      } catch (error) {
        [problem, job.stale] = [/** @type {Error} */ (error).message, true];
      }
      if (!job.ended) setReading({ value: job.value, problem });
      await sleep(every ?? (problem ? RETRY : REST));
    }
    job.running = false;
  };
  useEffect(() => () => (job.ended = true), [job]);
  useEffect(() => {
    job.stale = true;
    if (!job.running) catchUp();
  }, [job, ...basis]);
  const put = (/** @type {T} */ value) => {
    job.puts += 1;
    job.value = value;
    setReading({ value });
  };
  return { ...reading, put };
}
