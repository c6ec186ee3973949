use wgsl_layout_examples::testing;

use super::*;

#[test]
fn the_gpu_agrees_with_the_cpu() -> Result<()> {
    let Some(gpu) = testing::gpu() else {
        return Ok(());
    };
    // Half of the speeds are too low to stay up for a second.
    for (count, below_ground) in [(0, 0), (1, 1), (WORKGROUP_SIZE + 1, 35), (1000, 500)] {
        let (header, start) = fountain(count);
        let (header, end) = advance_on_gpu(gpu, &header, &start)?;
        assert_eq!((end.len(), header.below_ground), (start.len(), below_ground));
        verify(&header, &start, &end)?;
    }
    Ok(())
}

#[test]
fn particles_that_did_not_move_are_noticed() {
    let (header, start) = fountain(3);
    let error = verify(&header, &start, &start).unwrap_err();
    assert!(error.to_string().starts_with("particle 0 is"), "{error}");
}
