//! A type as encase writes it, which is another [`Layout`].
//!
//! A struct's offsets and sizes are encase's own constants. What a field holds comes from its traits,
//! and counts only if it has the very size that encase gives that field, which also settles its strides.

use super::{GROUP, Group, Kind, Layout, Opaque, Struct, UNDESCRIBED, array, lanes, new, opaque, slice};

/// Tells the digest of what encase writes from that of the same struct in memory.
const BY_ENCASE: u64 = u64::from_le_bytes(*b"byencase");

/// A type of which nothing shows what encase writes.
pub const UNPROVED: Layout<'static> = opaque(0, 1, Opaque::NotProvedToEncase);
const HAND_WRITTEN: Layout<'static> = opaque(0, 1, Opaque::EncasedByHand);
const UNASKED: Layout<'static> = opaque(0, 1, Opaque::EncaseUnasked);

/// The constants of a derived `ShaderType`.
pub struct Numbers<'a> {
    pub offsets: &'a [u64],
    /// The bytes that are skipped after each field.
    pub paddings: &'a [u64],
    /// With one element, if the struct ends in a runtime-sized array.
    pub size: u64,
    pub align: u64,
}

pub const fn vector<'a>(scalar: &'a Layout<'a>, len: usize) -> Layout<'a> {
    lanes(scalar, len, scalar.size * len, (scalar.size * len).next_power_of_two())
}

/// A type with the room that it takes as an element or a column, which is more only for a `vec3`.
pub const fn element<'a>(layout: &Layout<'a>) -> Layout<'a> {
    match layout.kind {
        Kind::Array { element, len } => lanes(element, len, layout.size.next_multiple_of(layout.align), layout.align),
        _ => *layout,
    }
}

pub const fn is_proved(layout: &Layout) -> bool {
    !matches!(layout.innermost().0.kind, Kind::Opaque(_))
}

/// What encase writes for a type that implements `WgslLayout`.
pub const fn of<'a>(layout: &'a Layout<'a>) -> &'a Layout<'a> {
    match (layout.encased, &layout.innermost().0.kind) {
        (Some(encased), _) => encased,
        (None, Kind::Scalar(_) | Kind::Opaque(Opaque::Undescribed)) => layout,
        (None, _) => &UNPROVED,
    }
}

/// The fields of a struct where encase puts them.
pub struct Placed<'a, const N: usize> {
    places: [(&'a str, usize); N],
    found: [&'a Layout<'a>; N],
    /// For each field whose size is not that of what was found: so many unknown bytes.
    unknown: [Option<Layout<'a>>; N],
}

impl<'a, const N: usize> Placed<'a, N> {
    /// `found` is what the traits of the fields' types say, in groups.
    pub const fn new(declared: &Layout<'a>, found: &[&[&'a Layout<'a>]], numbers: &Numbers) -> Self {
        let mut placed = Self { places: [("", 0); N], found: [&UNDESCRIBED; N], unknown: [None; N] };
        let (fields, mut index) = (declaration(declared).fields, 0);
        while index < N && numbers.offsets.len() == N {
            let (ty, offset, is_last) = (found[index / GROUP][index % GROUP], numbers.offsets[index], index + 1 == N);
            let size =
                if is_last { numbers.size } else { numbers.offsets[index + 1] } - offset - numbers.paddings[index];
            let is_confirmed = match ty.kind {
                Kind::Slice { element } if is_last => {
                    element.size == 0 || (offset + element.size as u64).next_multiple_of(numbers.align) == numbers.size
                }
                _ => ty.size == size as usize,
            };
            if !is_confirmed {
                let why = if let Kind::Opaque(why) = ty.innermost().0.kind { why } else { Opaque::NotProvedToEncase };
                placed.unknown[index] = Some(opaque(size as usize, 1, why));
            }
            (placed.places[index], placed.found[index]) = ((fields[index].0, offset as usize), ty);
            index += 1;
        }
        placed
    }

    pub const fn types(&'a self) -> [&'a Layout<'a>; N] {
        let (mut types, mut index) = (self.found, 0);
        while index < N {
            if let Some(unknown) = &self.unknown[index] {
                types[index] = unknown;
            }
            index += 1;
        }
        types
    }

    /// The declaration's groups with these types. There is room for more than are used.
    pub const fn groups(declared: &Layout<'a>, types: &'a [&'a Layout<'a>; N]) -> [Group<'a>; N] {
        let (mut groups, mut index) = ([Group { source: "", types: &[] }; N], 0);
        while index * GROUP < N {
            let source = declaration(declared).groups[index].source;
            groups[index] = Group { source, types: types.split_at(index * GROUP).1 };
            index += 1;
        }
        groups
    }

    pub const fn layout(&'a self, declared: &Layout<'a>, groups: &'a [Group<'a>; N], numbers: &Numbers) -> Layout<'a> {
        // Such an impl hands on the constants of another struct.
        if numbers.offsets.len() != N {
            return HAND_WRITTEN;
        }
        let (declared, (_, offset), last) = (declaration(declared), self.places[N - 1], self.found[N - 1]);
        let has_tail = matches!(last.kind, Kind::Slice { .. }) && self.unknown[N - 1].is_none();
        let size = if has_tail { offset } else { numbers.size as usize };
        let structure = Struct {
            id: declared.id ^ BY_ENCASE,
            fields: &self.places,
            groups: groups.split_at(N.div_ceil(GROUP)).0,
            pack: None,
            transparent: declared.transparent && last.size == size,
            by_encase: true,
            ..*declared
        };
        structure.sized(size, numbers.align as usize, declared.annotations)
    }
}

const fn declaration<'l, 'a>(layout: &'l Layout<'a>) -> &'l Struct<'a> {
    if let Kind::Struct(structure) = &layout.kind { structure } else { panic!("only structs are declared") }
}

impl<'a> Struct<'a> {
    /// Only the names and the attributes, for [`Placed`] to complete.
    pub const fn declared(self, annotations: &'a [super::Annotation<'a>]) -> Layout<'a> {
        new(0, 1, Kind::Struct(Self { annotations, ..self }), 0)
    }
}

/// A struct that has a `repr`. `size` is what encase says, if it writes the type at all, and `derived`
/// is how, if its derive made the impl.
pub const fn beside<'a>(memory: &Layout<'a>, derived: Option<&'a Layout<'a>>, size: Option<usize>) -> Layout<'a> {
    let encased = if let (None, Some(_)) = (derived, size) { Some(&HAND_WRITTEN) } else { derived };
    Layout { encased, ..*memory }
}

/// A struct that has no `repr`, whose memory agrees with nothing.
pub const fn alone<'a, T>(derived: Option<&'a Layout<'a>>) -> Layout<'a> {
    let encased = if matches!(derived, Some(derived) if derived.is_encased()) { derived } else { None };
    Layout { encased, ..opaque(size_of::<T>(), align_of::<T>(), Opaque::Unordered) }
}

/// A struct whose derive reports an error unless encase writes it.
pub const fn required(layout: Layout<'_>) -> Layout<'_> {
    if layout.encased.is_some() { layout } else { UNDESCRIBED }
}

/// A generic struct that has a `repr`. Only where an instance is named can rustc be asked about it.
pub const fn unasked<'a>(memory: &Layout<'a>) -> Layout<'a> {
    Layout { encased: Some(&UNASKED), ..*memory }
}

/// A type that an assertion names. `size` is what encase says, if it writes the type at all.
pub const fn named<'a>(memory: &Layout<'a>, found: &'a Layout<'a>, size: Option<usize>) -> Layout<'a> {
    let encased = match (size, &found.kind, memory.encased) {
        (None, _, Some(Layout { kind: Kind::Opaque(Opaque::EncaseUnasked), .. })) => None,
        (None, ..) => memory.encased,
        _ if memory.innermost().0.is_undescribed() => None,
        (Some(_), Kind::Struct(_) | Kind::Slice { .. } | Kind::Opaque(_), _) => Some(found),
        (Some(size), ..) => Some(if size == found.size { found } else { &UNPROVED }),
    };
    Layout { encased, ..*memory }
}

/// Calls `then` with a type that may be arrays of a struct which encase writes. Only a struct's impl
/// says how, so that other arrays cost nothing, and here the arrays around it are added.
pub fn with_arrays<T>(layout: &Layout, then: &dyn Fn(&Layout) -> T) -> T {
    let Some((element, len)) = layout.elements().filter(|_| layout.innermost().0.encased.is_some()) else {
        return then(layout);
    };
    with_arrays(element, &|element| {
        let element = of(element);
        let encased = if let Kind::Slice { .. } = layout.kind { slice(element) } else { array(element, len) };
        then(&Layout { encased: Some(&encased), ..*layout })
    })
}

impl<'a> Layout<'a> {
    /// The type as [encase](https://docs.rs/encase) writes it, if it is a struct that implements `ShaderType`.
    ///
    /// ```
    /// # use wgsl_layout::WgslLayout;
    /// #[derive(encase::ShaderType, WgslLayout)]
    /// #[wgsl(describe_only)]
    /// struct Pair { first: f32, #[shader(align(16))] second: f32 }
    ///
    /// assert_eq!(Pair::LAYOUT.encased().unwrap().field("second").unwrap().offset(), 16);
    /// ```
    pub const fn encased(&self) -> Option<&'a Layout<'a>> {
        self.encased
    }

    /// Whether this is the memory of a struct that has no `repr`.
    pub(crate) const fn is_unordered(&self) -> bool {
        matches!(self.kind, Kind::Opaque(Opaque::Unordered))
    }

    /// Whether this is a struct as encase writes it.
    pub(crate) const fn is_encased(&self) -> bool {
        matches!(self.kind, Kind::Struct(Struct { by_encase: true, .. }))
    }
}
