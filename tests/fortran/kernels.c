/* A parameter of each form that ferry-cc gives a Fortran interface. */
#include <ferry/complex.h>
#include <ferry/real.h>
#include <ferry/view.h>

typedef FERRY_COLUMN_MAJOR_VIEW(double, 2) by_columns;
typedef FERRY_VIEW(const double, 2) by_rows;
typedef FERRY_STRIDED_VIEW(const double, 2) strided;
typedef FERRY_LOCATED(double) extreme;

enum { PLANES = 2, AXES };
typedef struct {
    int16_t kind;
    double place[PLANES][AXES];
    struct charge {
        int8_t sign;
        ferry_c32 amount;
    } charge;
} particle;

FERRY_KERNEL(axpy, (ferry_real, a), (FERRY_IN(ferry_real), x), (FERRY_INOUT(ferry_real), y))
{
    FERRY_FOR(i)
        y[i] += a * x[i];
}

FERRY_KERNEL(combine, (FERRY_VIEW_ARG(by_columns), sum), (FERRY_VIEW_ARG(by_rows), a),
             (FERRY_VIEW_ARG(strided), A))
{
    FERRY_FOR(j, i)
        FERRY_AT(sum, i, j) = FERRY_AT(a, j, i) + 100 * FERRY_AT(A, i, j);
}

FERRY_KERNEL(survey, (FERRY_IN(double), x), (FERRY_ARRAY_RESULT(int64_t), counts),
             (FERRY_RESULT(extreme), highest))
{
    FERRY_REDUCE(i, FERRY_ARRAY(FERRY_SUM(int64_t, counts)), FERRY_MAX_LOC(extreme, highest)) {
        counts[i % counts_length] += 1;
        FERRY_KEEP_MAX(highest, x[i], i);
    }
}

FERRY_SIZED_KERNEL(push, 4, (particle, step), (ferry_c64, factor), (FERRY_INOUT(particle), all))
{
    FERRY_SCRATCH(double, moved, 1);
    FERRY_TEAMS(team) {
        FERRY_SINGLE moved[0] = step.place[1][0] * factor.im;
        FERRY_SINGLE
        {
            all[team].kind = (int16_t)(step.kind + step.charge.sign);
            all[team].place[0][2] += moved[0];
            all[team].charge.amount = step.charge.amount;
        }
    }
}
