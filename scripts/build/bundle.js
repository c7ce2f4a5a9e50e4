// What the library's and the site's bundles share.
import { root } from "../commands.js";

export const bundling = { absWorkingDir: root, bundle: true, target: ["es2022", "safari15"], logLevel: "warning" };

/** Serves `import value from "generated:name"` from `values[name]`; www/generated.d.ts has the types. */
export const generated = (values) => ({
  name: "generated",
  setup(build) {
    build.onResolve({ filter: /^generated:/ }, ({ path }) => ({ path: path.split(":")[1], namespace: "generated" }));
    build.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({
      contents: `export default ${JSON.stringify(values[path])}`,
    }));
  },
});
