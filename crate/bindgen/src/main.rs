//! Usage: `neuroslate-bindgen <module.wasm> <output folder>`.
//! Writes the bindings and their module, and in `split/` that module cut into families.

mod split;

use std::{fs, path::Path};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        return Err("usage: neuroslate-bindgen <module.wasm> <output folder>".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        // The bytes are always handed over, so the bindings need no address to fetch them from.
        .omit_default_module_path(true)
        .generate(folder)?;
    let folder = Path::new(folder);
    fs::create_dir_all(folder.join("split"))?;
    for (name, wasm) in split::split(&fs::read(folder.join("engine_bg.wasm"))?)? {
        fs::write(folder.join(format!("split/{name}.wasm")), wasm)?;
    }
    Ok(())
}
