import { button, canvas, diverging, html, icon, panel, type Rows, segments, tool } from "#kit";
import { PLANE } from "./output-panel.ts";
import { fitsHeights, type PlaygroundStage, SHAPES } from "./settings.ts";

function thumbnail(shape: (typeof SHAPES)[number], classes: number) {
  if (shape === "blank") return icon("brush");
  const heights = fitsHeights(shape);
  return canvas({
    label: "",
    x: PLANE,
    y: PLANE,
    depends: [classes],
    draw(painter) {
      const rows = tool<Rows>("shape", { shape, classes, count: heights ? 700 : 160 });
      rows.inputs.forEach((point, row) => {
        const fill = heights
          ? diverging(painter.palette, rows.targets![row][0] * 1.3)
          : painter.palette.classes[rows.labels![row]];
        painter.circle(point, heights ? 2 : 1.4, { fill, width: 0 });
      });
    },
  });
}

export function dataPanel(stage: PlaygroundStage) {
  const { t } = stage;
  const { shape, classes, dataSeed } = stage.settings;
  const options = SHAPES.map((value) => ({
    value,
    label: t(`choice.shape.${value}`),
    picture: thumbnail(value, classes),
    bare: true,
  }));
  const generated = shape !== "blank";
  const redraw = button({
    label: t("data.redraw"),
    icon: "dice",
    bare: true,
    kind: "quiet",
    disabled: !generated,
    onClick: () => stage.set({ dataSeed: dataSeed + 1 }),
  });
  return panel(
    stage,
    { name: "data", title: t("data.title"), tools: redraw },
    html`<div class="data-choices">
      ${segments({ label: t("setting.shape"), value: shape, options, onChange: (shape) => stage.set({ shape, painted: [] }) })}
      <div class="data-sliders">
        ${fitsHeights(shape) ? undefined : stage.control("classes")}
        ${generated ? [stage.control("noise"), stage.control("testShare")] : undefined}
      </div>
    </div>`,
  );
}
