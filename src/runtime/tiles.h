/* How FERRY_FOR's range is cut into tiles, and which tiles suit a launch. */
#ifndef FERRY_RUNTIME_TILES_H
#define FERRY_RUNTIME_TILES_H

#include "runtime/device.h"
#include "runtime/jit/forms.h"

/* By index. On a CPU there is one lane, and `depth` is a block for the cache. */
typedef struct {
    int lanes[FERRY_MAX_RANK];
    int depth[FERRY_MAX_RANK]; /* a lane's iterations */
    int registers;             /* 0 for no budget */
} tile_shape;

static const tile_shape ferry_single_tile = {{1, 1, 1, 1, 1, 1}, {1, 1, 1, 1, 1, 1}, 0};

/* Up to `lanes` of them with one iteration each: `across` along the last index and `down` along the
 * one before, as far as the extents allow, and the rest along slower ones. */
tile_shape ferry_fit_lanes(const ferry_work_ *work, int lanes, int across, int down);

/* One iteration a lane. A block is smaller than `lanes` if `may_shrink`, and the card has room. */
tile_shape ferry_plain_tiles(const ferry_device *device, const ferry_work_ *work, int lanes,
                             bool may_shrink);

/* Half of `lanes` if more then fit a unit, for code whose registers allow blocks of `most_lanes`.
 */
int ferry_lanes_to_fill_a_unit(int lanes, int most_lanes);

/* Whether a block of it ends sooner than more blocks could start. */
bool ferry_is_light(kernel_body body);

/* What suits a body in a long range. */
deepening ferry_deepening_for(kernel_body body);

/* False if there is none, or the range is too short for it. */
bool ferry_deep_tiles(const ferry_device *device, const ferry_work_ *work, deepening deepened,
                      tile_shape *tiles);

/* A budget of registers for a range too short to fill the card, or 0. */
int ferry_spare_registers(kernel_body body, ferry_index lanes_a_unit);

/* All the versions that those choices can call for, so that `ferry compile` can make them. */
enum { MAX_DEFAULT_VERSIONS = 4 };
int ferry_list_default_versions(kernel_body body, kernel_form forms[MAX_DEFAULT_VERSIONS]);

int ferry_lanes_in(const tile_shape *tiles, int rank);

/* Sets the launch's tiling, and its blocks to at most `most_blocks`. They also cover the range by
 * their plain shares, for a loop over teams, or a backend that knows no tiles. */
void ferry_cut_tiles(const tile_shape *tiles, ferry_index most_blocks, ferry_launch *launch);

/* Whether an index needs more than 32 bits. */
bool ferry_has_wide_bounds(const ferry_work_ *work);

/* Whether 32 bits or one tile a block are not enough. */
bool ferry_needs_wide_form(const ferry_launch *launch);

#endif
