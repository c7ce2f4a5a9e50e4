// What is wrong with a page, as a list that should be empty.
import axe from "axe-core";

export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`);
}

/** Overflow, targets under 44 px, and NaN, undefined or a bare placeholder on the screen. */
export const layoutFaults = (page) =>
  page.evaluate(() => {
    const faults = [];
    const name = (element) => element.outerHTML.replace(/<!--.*?-->/g, "").slice(0, 120);
    if (document.documentElement.scrollWidth > innerWidth)
      faults.push(`the page is ${document.documentElement.scrollWidth} px wide`);
    for (const { shadowRoot } of document.querySelectorAll("neuro-slate")) {
      const sheet = shadowRoot.querySelector(".sheet, .waiting");
      if (sheet.scrollWidth > sheet.clientWidth + 1) faults.push(`the lesson is ${sheet.scrollWidth} px wide`);
      for (const control of sheet.querySelectorAll("button, select, summary, textarea, input")) {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        if (control.checkVisibility() && width > 1 && Math.min(width, height) < 43.5)
          faults.push(`${width} × ${height}: ${name(control)}`);
      }
      const labels = [...sheet.querySelectorAll("[aria-label]")].map((element) => element.ariaLabel);
      const slip = /.{0,40}(\bNaN\b|\bundefined\b|\bInfinity\b|\[object |\{[a-z]\w+\}).{0,40}/.exec(
        [sheet.innerText, ...labels].join("\n"),
      );
      if (slip) faults.push(slip[0]);
    }
    return faults.slice(0, 5);
  });
