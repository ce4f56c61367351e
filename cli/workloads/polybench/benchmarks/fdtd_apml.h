/* The magnetic field in an absorbing layer, for each plane z < CZ. Each row y < CYM is updated from
 * the curl of Ex and Ey, and after each of them so is row CYM. Ax and Ry stand for the fields
 * beyond the last row and column. */
#include "workloads/polybench/blocks/spans.h"

/* Gives a cell its new Bza, and the Hz that follows from it. */
FERRY_FORCE_INLINE void apml_commit(FERRY_GLOBAL real *hz, FERRY_GLOBAL real *bza, real next,
                                    real cxmh, real cxph, real gain, real loss)
{
    *hz = (cxmh * *hz + gain * next - loss * *bza) / cxph;
    *bza = next;
}

FERRY_KERNEL(TYPED(apml_columns), (ferry_index, rows), (ferry_index, cols), (real, mui), (real, ch),
             (FERRY_IN(real), ax), (FERRY_IN(real), ry), (FERRY_IN(real), ex), (FERRY_IN(real), ey),
             (FERRY_IN(real), czm), (FERRY_IN(real), czp), (FERRY_IN(real), cxmh),
             (FERRY_IN(real), cxph), (FERRY_IN(real), cymh), (FERRY_IN(real), cyph),
             (FERRY_INOUT(real), bza), (FERRY_INOUT(real), hz))
{
    FERRY_FOR(z, x) {
        bool is_edge = x == cols - 1;
        ferry_index last = rows - 1, top = (z * rows + last) * cols + x;
        real gain = mui * czp[z], loss = mui * czm[z];
        real top_curl =
            ex[top] - ax[z * rows + x] + (is_edge ? ry[z * rows + last] : ey[top + 1]) - ey[top];
        for (ferry_index y = 0; y < last; y++) {
            ferry_index at = (z * rows + y) * cols + x;
            real curl = ex[at] - ex[at + cols] + (is_edge ? ry[z * rows + y] : ey[at + 1]) - ey[at];
            real next = (cymh[y] * bza[at] - ch * curl) / cyph[y];
            apml_commit(hz + at, bza + at, next, cxmh[x], cxph[x], gain, loss);
            next =
                (cymh[last] * bza[is_edge ? top : at] - ch * top_curl) / cyph[is_edge ? last : y];
            apml_commit(hz + top, bza + top, next, cxmh[x], cxph[x], gain, loss);
        }
    }
}

/* A column prefetches this many rows ahead, since its loads cannot pass its stores. */
enum { APML_LEAD = 2 };

/* A team that takes a whole plane updates this many rows in one pass. */
enum { APML_ROWS = 2 };

/* One plane of the arrays, for the tuned variant. */
typedef struct {
    ferry_index last, cols;
    real ch, gain, loss;
    FERRY_GLOBAL const real *ax, *ry, *ex, *ey, *cxmh, *cxph, *cymh, *cyph;
    FERRY_GLOBAL real *bza, *hz;
} apml_plane;

/* Updates column x in some rows, and the last row after each. That stays in registers meanwhile,
 * and a row takes one division in place of four. */
FERRY_FORCE_INLINE void apml_update(apml_plane p, ferry_index x, bool is_edge,
                                    ferry_index first_row, ferry_index count)
{
    ferry_index top = p.last * p.cols + x;
    real scale = 1 / p.cxph[x], kept = p.cxmh[x] * scale, gain = p.gain * scale,
         loss = p.loss * scale;
    real top_curl = p.ex[top] - p.ax[x] + (is_edge ? p.ry[p.last] : p.ey[top + 1]) - p.ey[top];
    real top_bza = p.bza[top], top_hz = p.hz[top], top_cymh = p.cymh[p.last];
    real top_inverse = 1 / p.cyph[p.last];
    for (ferry_index k = 0; k < count; k++) {
        ferry_index y = first_row + k, at = y * p.cols + x;
        if (k + APML_LEAD < count) {
            ferry_index later = at + APML_LEAD * p.cols;
            FERRY_PREFETCH(p.ex + later + p.cols);
            FERRY_PREFETCH(p.ey + later);
            FERRY_PREFETCH(p.bza + later);
            FERRY_PREFETCH(p.hz + later);
        }
        real curl = p.ex[at] - p.ex[at + p.cols] + (is_edge ? p.ry[y] : p.ey[at + 1]) - p.ey[at];
        real bza = p.bza[at], hz = p.hz[at], inverse = 1 / p.cyph[y];
        real next = (p.cymh[y] * bza - p.ch * curl) * inverse;
        p.hz[at] = kept * hz + gain * next - loss * bza;
        p.bza[at] = next;
        next = (top_cymh * (is_edge ? top_bza : next) - p.ch * top_curl) *
               (is_edge ? top_inverse : inverse);
        top_hz = kept * top_hz + gain * next - loss * top_bza;
        top_bza = next;
    }
    p.bza[top] = top_bza;
    p.hz[top] = top_hz;
}

/* A team takes a plane from the top down. If planes are cut into `strips`, it takes one of those,
 * with a lane for each column. */
FERRY_KERNEL(TYPED(apml_planes), (ferry_index, strips), (ferry_index, rows), (ferry_index, cols),
             (real, mui), (real, ch), (FERRY_IN(real), ax), (FERRY_IN(real), ry),
             (FERRY_IN(real), ex), (FERRY_IN(real), ey), (FERRY_IN(real), czm),
             (FERRY_IN(real), czp), (FERRY_IN(real), cxmh), (FERRY_IN(real), cxph),
             (FERRY_IN(real), cymh), (FERRY_IN(real), cyph), (FERRY_INOUT(real), bza),
             (FERRY_INOUT(real), hz))
{
    FERRY_TEAMS(team) {
        ferry_index z = strips ? team / strips : team, row = z * rows, at = row * cols,
                    edge = cols - 1;
        apml_plane p = {rows - 1, cols,     ch,      mui * czp[z], mui * czm[z],
                        ax + row, ry + row, ex + at, ey + at,      cxmh,
                        cxph,     cymh,     cyph,    bza + at,     hz + at};
        if (strips) {
            ferry_index left = team % strips * ferry_team_size();
            FERRY_TEAM_FOR(x, left, lesser(left + ferry_team_size(), cols))
                apml_update(p, x, x == edge, 0, p.last);
        } else {
            for (ferry_index y = 0; y + APML_ROWS <= p.last; y += APML_ROWS) {
                FERRY_TEAM_FOR(x, 0, edge)
                    apml_update(p, x, false, y, APML_ROWS);
                FERRY_SINGLE apml_update(p, edge, true, y, APML_ROWS);
            }
            ferry_index rest = p.last % APML_ROWS;
            FERRY_TEAM_FOR(x, 0, rest ? cols : 0)
                apml_update(p, x, x == edge, p.last - rest, rest);
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index CZ, CYM, CXM;
    real mui, ch, *Ax, *Ry, *Bza, *Ex, *Ey, *Hz, *czm, *czp, *cxmh, *cxph, *cymh, *cyph;
} apml_data;

UNTIMED cost apml_cost(const double *sizes)
{
    double cells = sizes[0] * sizes[1] * sizes[2];
    return (cost){22 * cells, 6 * cells};
}

UNTIMED const char *apml_broken_rule(const void *data)
{
    const apml_data *d = data;
    return d->CXM > d->CYM ? "CXM must not exceed CYM, which gives the width of Ax" : NULL;
}

UNTIMED void apml_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    apml_data *d = data;
    ferry_index planes = d->CZ + 1, rows = d->CYM + 1, cols = d->CXM + 1;
    real *coefficients[] = {d->czm, d->czp, d->cxmh, d->cxph, d->cymh, d->cyph};
    ferry_index lengths[] = {planes, cols, rows};
    for (int k = 0; k < 6; k++)
        fill_linear(coefficients[k], lengths[k / 2], 1, k + 1, d->CXM);
    fill_bilinear(d->Ry, planes, rows, 0, 1, 10, d->CYM);
    fill_bilinear(d->Ax, planes, rows, 0, 2, 11, d->CYM);
    for (ferry_index z = 0; z < planes; z++) {
        for (ferry_index y = 0; y < rows; y++) {
            ferry_index at = (z * rows + y) * cols;
            fill_linear(d->Ex + at, cols, 1, (double)(z * (y + 3) + 1), d->CXM);
            fill_linear(d->Ey + at, cols, 1, (double)(z * (y + 4) + 2), d->CYM);
            fill_linear(d->Hz + at, cols, 1, (double)(z * (y + 5) + 3), d->CZ);
        }
    }
}

UNTIMED void apml_condition(void *data)
{
    apml_data *d = data;
    /* The last row is multiplied CYM times by a ratio of these, which must then be near 1. */
    ferry_index divisor = d->CYM > 8 ? 2 * d->CYM : 2;
    rescale(d->czm, d->CZ + 1, 1, 2, 1);
    rescale(d->czp, d->CZ + 1, 1, 2, 1);
    rescale(d->cxmh, d->CXM + 1, 1, divisor, 1);
    rescale(d->cxph, d->CXM + 1, 1, divisor, 1);
    rescale(d->cymh, d->CYM + 1, 1, divisor, 1);
    rescale(d->cyph, d->CYM + 1, 1, divisor, 1);
}

static inline real apml_curl(const apml_data *d, ferry_index z, ferry_index y, ferry_index x)
{
    ferry_index row = z * (d->CYM + 1) + y, at = row * (d->CXM + 1) + x;
    real above = y < d->CYM ? d->Ex[at + d->CXM + 1] : d->Ax[row - y + x];
    return d->Ex[at] - above + (x < d->CXM ? d->Ey[at + 1] : d->Ry[row]) - d->Ey[at];
}

static void apml_reference(const void *data)
{
    const apml_data *d = data;
    ferry_index last = d->CYM, edge = d->CXM;
    for (ferry_index z = 0; z < d->CZ; z++) {
        real gain = d->mui * d->czp[z], loss = d->mui * d->czm[z];
        ferry_index top = (z * (last + 1) + last) * (edge + 1);
        for (ferry_index y = 0; y < last; y++) {
            ferry_index row = (z * (last + 1) + y) * (edge + 1);
            for (ferry_index x = 0; x <= edge; x++) {
                real next =
                    (d->cymh[y] * d->Bza[row + x] - d->ch * apml_curl(d, z, y, x)) / d->cyph[y];
                apml_commit(d->Hz + row + x, d->Bza + row + x, next, d->cxmh[x], d->cxph[x], gain,
                            loss);
                real carried = x < edge ? next : d->Bza[top + x];
                next = (d->cymh[last] * carried - d->ch * apml_curl(d, z, last, x)) /
                       d->cyph[x < edge ? y : last];
                apml_commit(d->Hz + top + x, d->Bza + top + x, next, d->cxmh[x], d->cxph[x], gain,
                            loss);
            }
        }
    }
}

static ferry_status apml_naive(ferry_queue *queue, const void *data)
{
    const apml_data *d = data;
    return TYPED(apml_columns)(queue, ferry_range(d->CZ, d->CXM + 1), d->CYM + 1, d->CXM + 1,
                               d->mui, d->ch, d->Ax, d->Ry, d->Ex, d->Ey, d->czm, d->czp, d->cxmh,
                               d->cxph, d->cymh, d->cyph, d->Bza, d->Hz);
}

/* 0 takes whole planes. */
FERRY_TUNABLE(apml_strip_width, 0, 64, 128, 256, 512, 1024);

static ferry_status apml_tuned(ferry_queue *queue, const void *data)
{
    const apml_data *d = data;
    ferry_index cols = d->CXM + 1;
    int widest = ferry_tuned(queue, TUNED_AS("fdtd-apml"), &apml_strip_width, cols,
                             ferry_queue_device(queue)->device_class == FERRY_GPU ? 256 : 0);
    ferry_index strips = widest ? divide_up(cols, widest) : 0;
    ferry_shape teams = strips ? ferry_teams(d->CZ * strips, (int)divide_up(cols, strips))
                               : ferry_teams(d->CZ, FERRY_AUTO);
    return TYPED(apml_planes)(queue, teams, strips, d->CYM + 1, cols, d->mui, d->ch, d->Ax, d->Ry,
                              d->Ex, d->Ey, d->czm, d->czp, d->cxmh, d->cxph, d->cymh, d->cyph,
                              d->Bza, d->Hz);
}

/* The last row sums CYM terms, and its corner sums such sums, which may cancel. */
UNTIMED double apml_leeway(const void *data)
{
    const apml_data *d = data;
    return 1 + (double)d->CYM / 16;
}

#define DATA apml_data
const benchmark TYPED(fdtd_apml) = {
    IDENTITY("fdtd-apml"),
    .sizes = {SIZE(CZ, {32, 64, 256, 512, 1000}), SIZE(CYM, {32, 64, 256, 512, 1000}),
              SIZE(CXM, {32, 64, 256, 512, 1000})},
    .blocks = {SCALAR(mui, 1.5, 2341), SCALAR(ch, 1.25, 42), ARRAY(Ax, INPUT, "CZ+1 CYM+1"),
               ARRAY(Ry, INPUT, "CZ+1 CYM+1"), ARRAY(Bza, UPDATED, "CZ+1 CYM+1 CXM+1"),
               ARRAY(Ex, INPUT, "CZ+1 CYM+1 CXM+1"), ARRAY(Ey, INPUT, "CZ+1 CYM+1 CXM+1"),
               ARRAY(Hz, UPDATED, "CZ+1 CYM+1 CXM+1"), ARRAY(czm, INPUT, "CZ+1"),
               ARRAY(czp, INPUT, "CZ+1"), ARRAY(cxmh, INPUT, "CXM+1"), ARRAY(cxph, INPUT, "CXM+1"),
               ARRAY(cymh, INPUT, "CYM+1"), ARRAY(cyph, INPUT, "CYM+1")},
    .dump = {.arrays = {"Bza Ex Ey Hz"}, .counter = {COUNT_CELL_ROWS}, .is_interleaved = true},
    .cost = apml_cost,
    .broken_rule = apml_broken_rule,
    .stock = apml_stock,
    .condition = apml_condition,
    .reference = apml_reference,
    .naive = {.launch = apml_naive},
    .tuned = {.launch = apml_tuned},
    .leeway = apml_leeway,
};
#undef DATA
#endif
