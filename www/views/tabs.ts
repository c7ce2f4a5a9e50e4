// A choice that changes the whole figure, as a row of buttons that shows all there is to see.
import { differences, html, nothing, segments, type Stage, styled } from "#kit";
import styles from "./tabs.css";

export interface Tab<Value> {
  value: Value;
  label: string;
  /** An SVG path, stroked in a box of 36 by 24. */
  sketch?: string;
}

export function tabs<Value>(label: string, value: Value, all: Tab<Value>[], onChange: (value: Value) => unknown) {
  const options = all.map(({ sketch, ...tab }) => ({
    ...tab,
    picture: sketch && html`<svg class="icon" viewBox="0 0 36 24" aria-hidden="true"><path d=${sketch} /></svg>`,
  }));
  // A phone takes them in two even rows.
  const across = all.length > 4 ? Math.ceil(all.length / 2) : all.length;
  const row = segments({ label, value, options, onChange });
  return styled(styles, html`<div class="tabs" .style=${`--all:${all.length};--across:${across}`}>${row}</div>`);
}

/** In place of a setting's usual control, and hidden when that would be. Choosing also sets `resets`, which would override it. */
export function settingTabs<Settings>(
  stage: Stage<Settings>,
  name: keyof Settings & string,
  sketches: Record<string, string>,
  resets: Partial<Settings> = {},
) {
  const { t } = stage;
  const label = t(`setting.${name}`);
  if (stage.hides(name, label) || stage.hides("controls", t("frame.controls"))) return nothing;
  const all = Object.entries(sketches).map(([value, sketch]) => ({
    value,
    sketch,
    label: t(`choice.${name}.${value}`),
  }));
  const overridden = Object.keys(differences(resets, stage.settings as Record<string, unknown>)).length > 0;
  return tabs(label, overridden ? "" : String(stage.settings[name]), all, (value) =>
    stage.set({ ...resets, [name]: value } as Partial<Settings>),
  );
}
