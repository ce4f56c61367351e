#include "labels.h"

#include <math.h>
#include <string.h>

enum { LINE = 1, MARK = 2, TEXT = 4, OUTSIDE = 8 };
enum { FONT_SIZE = 11, ASCENT = 10, DESCENT = 3, MARK_RADIUS = 4, DIRECTIONS = 16 };

/* Text of some width, whose baseline starts at a point and runs along a unit vector. */
typedef struct {
    point start, along;
    double width;
} text_box;

static double character_width(uint32_t code)
{
    if (code > '~')
        return FONT_SIZE * (code > 0xffff ? 1.3 : 1.05);
    return FONT_SIZE * (strchr("ijl.,:;'|/ ", (int)code)                           ? 0.34
                        : strchr("ftr-()I!", (int)code)                            ? 0.42
                        : strchr("mwMW@%#<>=+~^", (int)code)                       ? 1
                        : code >= '&' && code <= 'Z' && (code < '0' || code > '9') ? 0.79
                                                                                   : 0.64);
}

/* Moves past the characters that fit in `width`, and returns theirs. */
static double pass_width(const char **text, double width)
{
    double passed = 0;
    while (**text) {
        uint32_t code;
        bool is_printable;
        int bytes = read_character(*text, &code, &is_printable);
        if (passed + character_width(code) > width)
            break;
        passed += character_width(code);
        *text += bytes;
    }
    return passed;
}

double label_width(const char *text)
{
    return pass_width(&text, INFINITY);
}

short_text fit_label(const char *text, double width)
{
    double whole = label_width(text);
    if (whole <= width)
        return format_text("%s", text);
    double half = (width - label_width("…")) / 2;
    const char *head_end = text, *tail = text;
    pass_width(&head_end, half);
    pass_width(&tail, whole - half + FONT_SIZE);
    return format_text("%.*s…%s", (int)(head_end - text), text, tail);
}

/* Returns what was there before `adding`. */
static int touch(label_map *map, point at, int adding)
{
    if (at.x < map->low.x || at.x > map->high.x || at.y < map->low.y || at.y > map->high.y)
        return OUTSIDE;
    uint8_t *cell = &map->cells[(int)at.y / MAP_CELL][(int)at.x / MAP_CELL];
    int found = *cell;
    *cell |= (uint8_t)adding;
    return found;
}

static int touch_line(label_map *map, point from, point to, int adding)
{
    int found = 0, steps = (int)hypot(to.x - from.x, to.y - from.y) + 1;
    for (int k = 0; k <= steps; k++)
        found |= touch(
            map,
            (point){from.x + (to.x - from.x) * k / steps, from.y + (to.y - from.y) * k / steps},
            adding);
    return found;
}

static point moved(point from, point along, double distance)
{
    return (point){from.x + distance * along.x, from.y + distance * along.y};
}

/* Stops at the first of `avoided`. */
static int touch_box(label_map *map, text_box box, int adding, int avoided)
{
    point up = {box.along.y, -box.along.x};
    int found = 0;
    for (int rise = -DESCENT; rise <= ASCENT && !(found & avoided); rise++) {
        point start = moved(box.start, up, rise);
        found |= touch_line(map, moved(start, box.along, -1),
                            moved(start, box.along, box.width + 1), adding);
    }
    return found;
}

static bool claim(label_map *map, text_box box, int avoided)
{
    if (touch_box(map, box, 0, avoided) & avoided)
        return false;
    touch_box(map, box, TEXT, 0);
    return true;
}

void reserve_line(label_map *map, point from, point to)
{
    touch_line(map, from, to, LINE);
}

void reserve_mark(label_map *map, point centre)
{
    for (int down = -MARK_RADIUS; down <= MARK_RADIUS; down++)
        touch_line(map, (point){centre.x - MARK_RADIUS, centre.y + down},
                   (point){centre.x + MARK_RADIUS, centre.y + down}, MARK);
}

static bool try_beside(FILE *file, label_map *map, point at, point toward, double distance,
                       int avoided, const char *text, const char *style)
{
    bool has_leader = distance > 10;
    point near = moved(at, toward, MARK_RADIUS + 1), far = moved(at, toward, distance - 2);
    if (has_leader && touch_line(map, near, far, 0) & TEXT)
        return false;
    /* The real text is narrower than its box, so it is anchored at the side of its mark. */
    int side = toward.x > 0.2 ? 0 : toward.x < -0.2 ? 2 : 1;
    point anchor = moved(at, toward, distance);
    anchor.y += (ASCENT - DESCENT) / 2.0 + toward.y * (side == 1 ? 7 : 4);
    double width = label_width(text);
    if (!claim(map, (text_box){{anchor.x - side * width / 2, anchor.y}, {1, 0}, width}, avoided))
        return false;
    if (has_leader) {
        touch_line(map, near, far, MARK);
        html(file, "<path class=\"leader\" d=\"M%.1f %.1fL%.1f %.1f\"/>", near.x, near.y, far.x,
             far.y);
    }
    static const char *const anchors[] = {"start", "middle", "end"};
    html(file, "<text class=\"label %s\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n",
         style, anchor.x, anchor.y, anchors[side], text);
    return true;
}

bool label_point(FILE *file, label_map *map, point at, const char *text, const char *style)
{
    /* Right, left, below and above come first. */
    static const int turns[DIRECTIONS] = {0, 8, 4, 12, 2, 14, 6, 10, 1, 15, 7, 9, 3, 13, 5, 11};
    static const struct {
        double distance;
        int also_avoided;
    } rings[] = {{8, LINE},  {18, LINE}, {30, LINE}, {8, 0},
                 {44, LINE}, {18, 0},    {30, 0},    {60, LINE}};
    for (size_t ring = 0; ring < sizeof rings / sizeof *rings; ring++) {
        for (int k = 0; k < DIRECTIONS; k++) {
            double angle = 2 * M_PI * turns[k] / DIRECTIONS;
            if (try_beside(file, map, at, (point){cos(angle), sin(angle)}, rings[ring].distance,
                           MARK | TEXT | OUTSIDE | rings[ring].also_avoided, text, style))
                return true;
        }
    }
    return false;
}

bool label_line(FILE *file, label_map *map, point from, point to, const char *text,
                const char *style)
{
    double length = hypot(to.x - from.x, to.y - from.y), width = label_width(text);
    if (length < width)
        return false;
    point along = {(to.x - from.x) / length, (to.y - from.y) / length}, up = {along.y, -along.x};
    for (int attempt = 0; attempt < 4; attempt++) {
        point start = moved(from, up, attempt % 2 ? -ASCENT - 3 : DESCENT + 3);
        for (int gap = 0; gap <= length - width; gap += 4) {
            text_box box = {moved(start, along, length - width - gap), along, width};
            if (!claim(map, box, MARK | TEXT | OUTSIDE | (attempt < 2 ? LINE : 0)))
                continue;
            point end = moved(box.start, along, width);
            html(file,
                 "<text class=\"label %s\" text-anchor=\"end\" "
                 "transform=\"translate(%.1f %.1f)rotate(%.1f)\">%s</text>\n",
                 style, end.x, end.y, atan2(along.y, along.x) * 180 / M_PI, text);
            return true;
        }
    }
    return false;
}
