! test-fortran DEVICE. The host cannot read OpenCL's addresses, so there a stray copy crashes.
program main
    use checks
    use dense_tests
    use graph_tests
    use launch_tests
    use memory_tests
    use sorting_tests
    use sparse_tests
    implicit none
    character(32) :: name, is_full
    type(ferry_device) :: device

    call get_command_argument(1, name)
    call get_environment_variable("FERRY_TEST_FULL", is_full)
    call expect(ferry_open("no-such-device", queue) /= FERRY_OK, "an unknown device is refused")
    call expect(index(ferry_error(), "no-such-device") > 0, "the message names the device")
    if (ferry_open(name, queue) /= FERRY_OK) then
        print "(2a)", "skipped: ", ferry_error()
        stop 77, quiet=.true.
    end if
    device = ferry_queue_device(queue)
    call expect(name == "auto" .or. device%backend == name, "the device has its backend's name")

    call ferry_push_region("tests")
    call test_memory()
    call test_launches()
    if (device%backend /= "opencl" .or. is_full == "1") then
        call test_graphs()
        call test_sorting()
        call test_dense()
        call test_sparse()
    else
        print "(a)", "skipped: the library's calls on OpenCL, which are one of the full tests"
    end if
    call ferry_pop_region()
    call ferry_check(ferry_close(queue))
    call expect_refusal(ferry_wait(queue), "queue")
    if (failures > 0) stop 1, quiet=.true.
end program
