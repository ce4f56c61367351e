/* A team sums each piece of a long row. */
FERRY_KERNEL(TYPED(ferry_spmv_pieces), PIECES(scalar))
{
    FERRY_TEAMS(piece) {
        FERRY_NO_BARRIERS;
        scalar sum = zero();
        FERRY_TEAM_REDUCE(k, pieces[piece].begin, pieces[piece].end, SCALAR_SUM(sum))
            sum = plus(sum,
                       times(load_once(values + k), x[FERRY_LOAD_STREAMING(int32_t, columns + k)]));
        FERRY_SINGLE carries[piece] = sum;
    }
}
