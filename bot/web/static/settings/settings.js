import { setTheme, word } from "../theme.js";
import { ask } from "../ui/client.js";
import { banner, draw, Header } from "../ui/page.js";
import { el } from "../ui/preact.js";
import { useReading } from "../ui/reading.js";
import { useDraft } from "./draft.js";
import { Hooks } from "./hooks.js";
import { useWarningOnLeaving } from "./rows.js";
import { SaveBar } from "./save_bar.js";
import { commands, look, rules, stream } from "./sections.js";
import { useWording } from "./wording.js";

const LOOK_EVERY = 1500;
const SECTIONS = ["look", "stream", "rules", "commands", "hooks", "wording"];

/** @type {(before?: Wire.SettingsPage) => Promise<Wire.SettingsPage>} */
async function readSettings(before) {
  /** @type {Wire.ConfigStatus} */
  const status = await ask("GET", "settings/problem");
  if (status.revision === before?.status.revision) return { ...before, status };
  return ask("GET", "settings");
}

/** @param {{ settings: Wire.SettingsPage, put: (settings: Wire.SettingsPage) => void }} props */
function Settings({ settings, put }) {
  const draft = useDraft(settings.fields, put);
  const wording = useWording(draft);
  useWarningOnLeaving(draft.size > 0);
  const links = SECTIONS.map((id) =>
    el("a.button", { href: `#${id}` }, word(`settings.${id}.title`)),
  );
  return [
    el(Header, { title: word("settings.title") }),
    el("nav.row", links),
    el(
      "main.stack",
      [look(draft), stream(draft), rules(draft, settings.games), commands(draft)],
      el(Hooks, { every: LOOK_EVERY }),
      wording.section,
      el("p.hint", word("settings.file", { path: settings.path })),
    ),
    el(SaveBar, { draft, reveal: wording.reveal }),
  ];
}

function Page() {
  const { value: settings, problem, put } = useReading(readSettings, [], { every: LOOK_EVERY });
  if (settings) setTheme(settings.theme);
  const status = problem ? null : settings?.status;
  const names = status?.waiting.join(", ");
  return [
    el(
      "div",
      { role: "alert" },
      banner("ill", problem),
      banner("ill", status?.problem && `${word("settings.problem")} ${status.problem}`),
      banner("", names && word("settings.waiting", { names })),
    ),
    settings && el(Settings, { settings, put }),
  ];
}

draw(el(Page));
