//! Writes the JavaScript bindings and their module, and optionally that module cut into families.

mod linked;
mod panics;
mod references;
mod split;

use std::{fs, path::Path};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, rest @ ..] = arguments.as_slice() else {
        return Err("usage: neuroslate-bindgen <module.wasm> <folder> [<folder for the pieces>]".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        // The bytes are always handed over, so the bindings need no address to fetch them from.
        .omit_default_module_path(true)
        .generate(folder)?;
    let whole = Path::new(folder).join("engine_bg.wasm");
    let wasm = panics::strip(&fs::read(&whole)?)?;
    fs::write(whole, &wasm)?;
    if let [pieces] = rest {
        fs::create_dir_all(pieces)?;
        for (name, wasm) in split::split(&wasm, &references::References::read(&fs::read(module)?)?)? {
            fs::write(Path::new(pieces).join(name).with_extension("wasm"), wasm)?;
        }
    }
    Ok(())
}
