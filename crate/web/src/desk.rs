//! Where JavaScript lays the rows to predict and finds the answers. For one row of a small network, an
//! allocation or a typed array would cost more than the arithmetic.

use crate::convert::{Answer, Failure};
use neuroslate_engine::prelude::*;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

pub struct Desk {
    pub inputs: Matrix,
    pub outputs: Matrix,
    pub refusal: Option<Error>,
}

thread_local! {
    pub static DESK: RefCell<Desk> =
        const { RefCell::new(Desk { inputs: Matrix::EMPTY, outputs: Matrix::EMPTY, refusal: None }) };
}

/// Counted in doubles from the start of the memory.
fn place_of(matrix: &Matrix) -> usize {
    matrix.cells.as_ptr() as usize / size_of::<f64>()
}

/// Clears the desk and makes room for rows of this shape. They stay in that place until the next call.
#[wasm_bindgen(js_name = layDesk)]
pub fn lay_desk(rows: usize, columns: usize) -> Answer<usize> {
    DESK.with_borrow_mut(|desk| {
        (desk.inputs, desk.outputs) = (Matrix::EMPTY, Matrix::EMPTY);
        desk.inputs = Matrix::zeros(rows, columns)?;
        Ok(place_of(&desk.inputs))
    })
}

#[wasm_bindgen(js_name = placeOfOutputs)]
pub fn place_of_outputs() -> usize {
    DESK.with_borrow(|desk| place_of(&desk.outputs))
}

/// Why the last prediction gave no outputs.
#[wasm_bindgen(js_name = takeRefusal)]
pub fn take_refusal() -> JsValue {
    DESK.with_borrow_mut(|desk| desk.refusal.take())
        .map_or(JsValue::NULL, |error| Failure::from(error).into())
}
