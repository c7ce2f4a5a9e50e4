//! Lists of numbers and long texts cross the bridge whole, and a lack of memory for them is no trap.

use js_sys::JsString;
use wasm_bindgen::prelude::*;

/// Shorter texts are quicker letter by letter.
const LONG_TEXT: u32 = 1000;
/// One unit of a JavaScript string takes at most this many bytes of UTF-8.
const MOST_BYTES: usize = 3;

#[wasm_bindgen(module = "/src/bulk.js")]
extern "C" {
    #[wasm_bindgen(js_name = countNumbers)]
    fn count_numbers(value: &JsValue) -> usize;
    #[wasm_bindgen(js_name = copyNumbers)]
    fn copy_numbers(list: &JsValue, into: &mut [f64]);
    #[wasm_bindgen(js_name = listOf)]
    pub fn list_of(numbers: &[f64]) -> JsValue;
    #[wasm_bindgen(js_name = encodeText)]
    fn encode_text(text: &JsString, from: usize, into: &mut [u8], progress: &mut [usize]);
}

fn grow<T: Clone + Default>(list: &mut Vec<T>, length: usize) -> Option<()> {
    list.try_reserve_exact(length.saturating_sub(list.len())).ok()?;
    list.resize(length, T::default());
    Some(())
}

/// Empty unless `value` is a list that holds only numbers. `None` when memory has run out.
pub fn numbers(value: &JsValue) -> Option<Vec<f64>> {
    let mut numbers = Vec::new();
    if let count @ 1.. = count_numbers(value) {
        grow(&mut numbers, count)?;
        copy_numbers(value, &mut numbers);
    }
    Some(numbers)
}

pub fn as_long_text(value: &JsValue) -> Option<&JsString> {
    value.dyn_ref::<JsString>().filter(|text| text.length() >= LONG_TEXT)
}

/// `None` when memory has run out.
pub fn text(source: &JsString) -> Option<String> {
    let (units, mut bytes, mut progress) = (source.length() as usize, Vec::new(), [0; 2]);
    // Tables are mostly ASCII, so the first try takes nearly all of one.
    for bytes_each in [1, MOST_BYTES] {
        let [read, written] = progress;
        grow(&mut bytes, (units - read).checked_mul(bytes_each)?.checked_add(written)?)?;
        encode_text(source, read, &mut bytes[written..], &mut progress);
    }
    bytes.truncate(progress[1]);
    String::from_utf8(bytes).ok()
}
