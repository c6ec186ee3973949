//! From the values of a struct's scalars to the bytes of its buffer, and back, through its fields.

use wgsl_layout::EndsIn;
use wgsl_layout_gpu_tests::words::sentinel_bytes;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// Is given the bytes of each scalar in turn.
pub type Visitor<'a> = &'a mut dyn FnMut(&mut [u8]);

/// `values` are the bytes of all scalars, end to end.
pub trait Contents: Sync {
    /// Padding fields hold sentinels.
    fn to_buffer(&self, values: &[u8]) -> Vec<u8>;

    fn to_values(&self, buffer: &[u8]) -> Vec<u8>;

    /// What `arrayLength` should return, if there is a runtime-sized array.
    fn array_length(&self, _buffer: &[u8]) -> Option<u32> {
        None
    }
}

pub struct Whole<T> {
    pub visit: fn(&mut T, Visitor),
}

pub struct WithTail<H, E> {
    pub visit: fn(&mut H, &mut [E], Visitor),
    pub len: usize,
}

impl<T: FromBytes + IntoBytes + Immutable> Contents for Whole<T> {
    fn to_buffer(&self, values: &[u8]) -> Vec<u8> {
        let mut data = sentinel();
        (self.visit)(&mut data, &mut fill_from(values));
        data.as_bytes().into()
    }

    fn to_values(&self, buffer: &[u8]) -> Vec<u8> {
        let (mut data, _) = T::read_from_prefix(buffer).unwrap();
        let mut values = Vec::new();
        (self.visit)(&mut data, &mut |scalar| values.extend_from_slice(scalar));
        values
    }
}

impl<H, E> Contents for WithTail<H, E>
where
    H: EndsIn<E> + FromBytes + IntoBytes + Immutable + KnownLayout,
    E: FromBytes + IntoBytes + Immutable,
{
    fn to_buffer(&self, values: &[u8]) -> Vec<u8> {
        let mut header = sentinel();
        let mut elements: Vec<E> = (0..self.len).map(|_| sentinel()).collect();
        (self.visit)(&mut header, &mut elements, &mut fill_from(values));
        header.to_binding(&elements).unwrap()
    }

    fn to_values(&self, buffer: &[u8]) -> Vec<u8> {
        let (header, elements) = H::split_binding(buffer).unwrap();
        assert_eq!(Some(elements.len() as u32), self.array_length(buffer));
        let mut elements: Vec<_> = elements.iter().map(copy).collect();
        let mut values = Vec::new();
        (self.visit)(&mut copy(header), &mut elements, &mut |scalar| values.extend_from_slice(scalar));
        values
    }

    fn array_length(&self, buffer: &[u8]) -> Option<u32> {
        Some(H::array_length(buffer.len() as u64) as u32)
    }
}

fn sentinel<T: FromBytes>() -> T {
    T::read_from_bytes(&sentinel_bytes(size_of::<T>())).unwrap()
}

fn copy<T: FromBytes + IntoBytes + Immutable>(value: &T) -> T {
    T::read_from_bytes(value.as_bytes()).unwrap()
}

fn fill_from(mut values: &[u8]) -> impl FnMut(&mut [u8]) {
    move |scalar| scalar.copy_from_slice(values.split_off(..scalar.len()).unwrap())
}
