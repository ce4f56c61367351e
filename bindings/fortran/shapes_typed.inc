! The shapes' functions for integers of the kind FERRY_KIND_.

    pure type(ferry_shape) function FERRY_RANGE_(a, b, c, d, e, f) result(shape)
        integer(FERRY_KIND_), intent(in) :: a
        integer(FERRY_KIND_), intent(in), optional :: b, c, d, e, f
        shape%for_c%rank_ = count([.true., present(b), present(c), present(d), present(e), present(f)], &
                                  kind=c_int)
        shape%for_c%bounds_(2, 1) = a
        if (present(b)) shape%for_c%bounds_(2, 2) = b
        if (present(c)) shape%for_c%bounds_(2, 3) = c
        if (present(d)) shape%for_c%bounds_(2, 4) = d
        if (present(e)) shape%for_c%bounds_(2, 5) = e
        if (present(f)) shape%for_c%bounds_(2, 6) = f
    end function

    pure type(ferry_shape) function FERRY_BOUNDS_(a, b, c, d, e, f, g, h, i, j, k, l) result(shape)
        integer(FERRY_KIND_), intent(in) :: a, b
        integer(FERRY_KIND_), intent(in), optional :: c, d, e, f, g, h, i, j, k, l
        type(ferry_shape) :: begins
        begins = FERRY_RANGE_(a, c, e, g, i, k)
        shape = FERRY_RANGE_(b, d, f, h, j, l)
        shape%for_c%bounds_(1, :) = begins%for_c%bounds_(2, :)
        ! Rank 0 stands for an unpaired bound, which the launch refuses.
        if (begins%for_c%rank_ /= shape%for_c%rank_) shape%for_c%rank_ = 0
    end function

    pure type(ferry_shape) function FERRY_TEAMS_(count, team_size) result(shape)
        integer(FERRY_KIND_), intent(in) :: count
        integer(c_int), intent(in) :: team_size
        shape = FERRY_RANGE_(count)
        shape%for_c%team_size_ = team_size
        shape%for_c%of_teams_ = .true.
    end function

    pure type(ferry_shape) function FERRY_WITH_SCRATCH_(shape, bytes) result(changed)
        type(ferry_shape), intent(in) :: shape
        integer(FERRY_KIND_), intent(in) :: bytes
        changed = shape
        changed%for_c%scratch_bytes_ = bytes
    end function

#undef FERRY_KIND_
#undef FERRY_RANGE_
#undef FERRY_BOUNDS_
#undef FERRY_TEAMS_
#undef FERRY_WITH_SCRATCH_
