// The first rows as they were read, under the buttons that say what each column is for.
import { html, nothing, range, select } from "#kit";
import type { Attempt, PreviewColumn } from "../../views/table-reading.ts";
import type { Bench } from "./plan.ts";

const ROLES = ["input", "target", "ignored"] as const;
const COLUMNS_A_PAGE = 30;
const ROWS_SHOWN = 3;

interface PreviewOptions {
  /** Shows the rows that were left out, in place of the first ones. */
  gaps: boolean;
  /** A new target joins the others, where it would replace them. */
  several: boolean;
  change(options: object): unknown;
}

/** A list option of the table, with one column in it or out of it. */
function listing({ table, preview }: Attempt, option: string, index: number, listed: boolean) {
  const others = [table![option] ?? []]
    .flat()
    .filter((entry) => entry !== index && entry !== preview!.columns[index].name);
  return { [option]: listed ? [...others, index] : others };
}

function withRole(attempt: Attempt, index: number, role: PreviewColumn["role"], several: boolean): object {
  const targets = attempt.preview!.columns.flatMap((column, place) =>
    column.role === "target" && place !== index ? [place] : [],
  );
  return {
    ...listing(attempt, "ignore", index, role === "ignored"),
    ...listing(attempt, "include", index, role === "input"),
    target: role === "target" ? [...(several ? targets : []), index] : targets,
    ...(role === "target" && { task: null }),
  };
}

const withKind = (attempt: Attempt, index: number, { role, isClass }: PreviewColumn) => ({
  ...listing(attempt, "categories", index, !isClass),
  ...(role === "target" && { task: isClass ? "numbers" : "classes" }),
});

export function previewTable(stage: Bench, attempt: Attempt, { gaps, several, change }: PreviewOptions) {
  const { t } = stage;
  const { columns, rows, named } = attempt.preview!;
  const paging = stage.local("columns", { page: 0 });
  const pages = Math.ceil(columns.length / COLUMNS_A_PAGE);
  const page = Math.min(paging.page, pages - 1);
  const from = page * COLUMNS_A_PAGE;
  const visible = columns.slice(from, from + COLUMNS_A_PAGE);
  const soleTarget = columns.filter(({ role }) => role === "target").length === 1;
  const nameOf = ({ name }: PreviewColumn) => (named ? name : t("column.unnamed", { name }));

  const heading = (column: PreviewColumn, place: number) => {
    const [index, name] = [from + place, nameOf(column)];
    const kind = t(`column.${!column.isClass ? "number" : column.role === "ignored" ? "text" : "class"}`);
    const choice = (role: PreviewColumn["role"]) =>
      html`<button
        aria-label="${name}: ${t(`role.${role}`)}"
        aria-pressed=${role === column.role}
        ?disabled=${soleTarget && column.role === "target" && role !== "target"}
        @click=${() => role !== column.role && change(withRole(attempt, index, role, several))}
      >
        ${t(`role.${role}`)}
      </button>`;
    return html`<th scope="col" class="own-${column.role}">
      <button
        class="own-name"
        title=${name}
        aria-label="${name} ${kind}"
        ?disabled=${!column.hasNumbers}
        @click=${() => change(withKind(attempt, index, column))}
      >
        <b>${name}</b> <span>${kind}</span>
      </button>
      <div class="own-roles">${ROLES.map(choice)}</div>
    </th>`;
  };
  const line = ({ line, cells, gap }: (typeof rows)[0]) => {
    const texts = cells.split("\t");
    const cell = ({ role, position }: PreviewColumn, place: number) =>
      html`<td class="own-${role} ${position === gap ? "own-gap" : ""}">
        ${texts[from + place].slice(0, 60) || (position === gap ? t("column.empty") : "")}
      </td>`;
    return html`<tr class=${gap === null ? "" : "own-left-out"}>
      <th scope="row">${line}</th>
      ${visible.map(cell)}
    </tr>`;
  };
  const pageOption = (value: number) => ({
    value,
    label: `${value * COLUMNS_A_PAGE + 1}–${Math.min(columns.length, (value + 1) * COLUMNS_A_PAGE)}`,
  });
  const listed = gaps ? rows.filter(({ gap }) => gap !== null) : rows.slice(0, ROWS_SHOWN);
  return html`<div class="scrolls" tabindex="0" role="group" aria-label=${t("data.preview")}>
      <table class="own-preview">
        <tr>
          <th scope="col">${t("column.line")}</th>
          ${visible.map(heading)}
        </tr>
        ${listed.map(line)}
      </table>
    </div>
    ${
      pages > 1
        ? html`<div class="table-sheet">
            ${select({ label: t("column.shown", { count: columns.length }), value: page, options: range(pages).map(pageOption), onChange: (page) => (paging.page = page) })}
          </div>`
        : nothing
    }`;
}
