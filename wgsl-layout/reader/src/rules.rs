//! Which rules hold for one use of a type.

use crate::spelling::Needs;
use crate::usage::How;
use crate::{Space, Target};

/// One way in which a type is bound, on one kind of device.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub how: How,
    pub target: Target,
    /// The shader `requires uniform_buffer_standard_layout`.
    pub standard_layout: bool,
    pub max_uniform_size: Option<u64>,
    /// What all uses of the type need together, so that the fix for one does not break another.
    pub needs: Needs,
}

impl Rules {
    /// Whether this is a uniform buffer whose structs and arrays must lie on 16-byte rows.
    pub fn has_uniform_rows(self) -> bool {
        self.how.space == Space::Uniform && (!self.standard_layout || self.target == Target::WebGl2)
    }

    /// Whether the type is a whole uniform binding on WebGL2.
    pub fn is_webgl2_binding(self) -> bool {
        self.target == Target::WebGl2 && self.how.space == Space::Uniform && self.how.direct && !self.how.in_array
    }

    /// Whether back ends that depart from the specification count. None of them gets to see a
    /// uniform buffer of the standard layout, since naga refuses its `requires` line.
    pub fn has_all_back_ends(self) -> bool {
        self.target != Target::WebGpu && (self.how.space != Space::Uniform || self.has_uniform_rows())
    }

    /// `needs`, and what this use adds to them.
    pub fn needs_with_own(self) -> Needs {
        let needs = self.needs;
        let (is_uniform, is_immediate) = (self.has_uniform_rows(), self.how.space == Space::Immediate);
        let rows = is_uniform || (is_immediate && self.has_all_back_ends());
        Needs {
            rows: needs.rows || rows,
            structs_in_rows: needs.structs_in_rows || is_uniform,
            whole_rows: needs.whole_rows || (rows && self.how.in_array) || self.is_webgl2_binding(),
            native_uniform: needs.native_uniform || (is_uniform && self.has_all_back_ends()),
            no_arrays: needs.no_arrays || is_immediate,
            all_back_ends: needs.all_back_ends || self.has_all_back_ends(),
        }
    }
}
