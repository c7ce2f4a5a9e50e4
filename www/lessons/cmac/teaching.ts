// What the curve and the surface share: the buttons for teaching by hand.
import { button, type Content, html } from "#kit";
import type { CmacStage } from "./settings.ts";

export function teachingTools(stage: CmacStage): { tools: Content; drawing: boolean } {
  const { t } = stage;
  const brush = stage.local("brush", { on: false });
  const tools = html`${button({ label: t("teach.draw"), icon: "brush", kind: "quiet", pressed: brush.on, onClick: () => (brush.on = !brush.on) })}
  ${button({ label: t("teach.forget"), icon: "erase", kind: "quiet", onClick: () => stage.edit("forget") })}`;
  return { tools, drawing: brush.on };
}
