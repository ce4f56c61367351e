#include "likes.h"

#include "results/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void add_sentence(json_t *list, const char *format, ...)
{
    char text[4 * sizeof(short_text)];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    json_array_append_new(list, describe_text(text));
}

static void note_model(node_kind *kind, const saved_device *device)
{
    const char **model = strcmp(device->device_class, "gpu") ? &kind->processor : &kind->card;
    if (!**model)
        *model = device->model;
}

static bool are_same(const node_kind *a, const node_kind *b)
{
    return a->ranks == b->ranks && !strcmp(a->processor, b->processor) && !strcmp(a->card, b->card);
}

/* Whether nodes of the first kind could be those of the second, with a device lost. */
static bool could_have_been(const node_kind *lesser, const node_kind *whole)
{
    bool lacks_card = !*lesser->card && !strcmp(lesser->processor, whole->processor);
    bool lacks_processor =
        !*lesser->processor && (!*lesser->card || !strcmp(lesser->card, whole->card));
    return lesser->ranks == whole->ranks && (lacks_card || lacks_processor) && lesser != whole &&
           lesser->node_count && lesser->node_count <= whole->node_count;
}

static node_kind *kind_for(fleet *nodes, node_kind wanted)
{
    node_kind *kind = nodes->kinds;
    while (kind < nodes->kinds + nodes->kind_count && !are_same(kind, &wanted))
        kind++;
    if (kind == nodes->kinds + nodes->kind_count)
        nodes->kinds[nodes->kind_count++] = wanted;
    return kind;
}

static void merge_into_whole(fleet *nodes, node_kind *lesser)
{
    node_kind *best = NULL;
    for (node_kind *each = nodes->kinds; each < nodes->kinds + nodes->kind_count; each++)
        if (could_have_been(lesser, each) && (!best || each->node_count > best->node_count))
            best = each;
    if (!best)
        return;
    for (fleet_node *node = nodes->nodes; node < nodes->nodes + nodes->node_count; node++)
        if (node->kind == lesser)
            node->kind = best;
    best->node_count += lesser->node_count;
    lesser->node_count = 0;
}

void sort_into_kinds(fleet *nodes)
{
    const collection *all = nodes->all;
    for (fleet_node *node = nodes->nodes; node < nodes->nodes + nodes->node_count; node++) {
        node_kind own = {"", "", node->at->first->ranks, 0};
        for (const platform *on = all->platforms; on < all->platforms + all->platform_count; on++)
            if (on->at == node->at)
                note_model(&own, &on->device);
        node_kind *kind = kind_for(nodes, own);
        kind->node_count++;
        node->kind = kind;
    }
    for (size_t k = 0; k < nodes->kind_count; k++)
        merge_into_whole(nodes, &nodes->kinds[k]);
}

/* The devices are in the order of their nodes. */
static void name_nodes_without(fleet *nodes, device_group like)
{
    const node_kind *kind = like.at[0]->node->kind;
    if (nodes->allows_missing || 2 * like.count < kind->node_count)
        return;
    const char *model = like.at[0]->on->device.model;
    size_t next = 0;
    for (fleet_node *node = nodes->nodes; node < nodes->nodes + nodes->node_count; node++) {
        if (next < like.count && like.at[next]->node == node) {
            next++;
        } else if (node->kind == kind) {
            add_sentence(node->reasons, "%s is missing%s%s", like.name, *model ? ": " : "", model);
            node->is_broken = true;
        }
    }
}

typedef double trait(const saved_device *device);

static double units_of(const saved_device *device)
{
    return device->compute_units;
}

static double memory_of(const saved_device *device)
{
    return device->memory_bytes;
}

static double usual_value(device_group like, trait *of, double *values)
{
    for (size_t k = 0; k < like.count; k++)
        values[k] = of(&like.at[k]->on->device);
    return upper_median(values, like.count);
}

/* Boyer and Moore's vote, which is right wherever more than half agree. */
static const char *usual_text(device_group like, const char *(*of)(const saved_device *device))
{
    const char *leader = "";
    size_t lead = 0;
    for (size_t k = 0; k < like.count; k++) {
        const char *text = of(&like.at[k]->on->device);
        leader = lead ? leader : text;
        lead = strcmp(leader, text) ? lead - 1 : lead + 1;
    }
    return leader;
}

static const char *name_of(const saved_device *device)
{
    return device->name;
}

void judge_traits(fleet *nodes, device_group *named, double *values)
{
    named->name = usual_text(*named, name_of);
    const device_group like = *named;
    name_nodes_without(nodes, like);
    double units = usual_value(like, units_of, values),
           memory = usual_value(like, memory_of, values);
    const char *driver = usual_text(like, saved_driver);
    for (size_t k = 0; k < like.count; k++) {
        fleet_node *node = like.at[k]->node;
        const saved_device *d = &like.at[k]->on->device;
        bool has_other_memory = saved_sizes_differ(d->memory_bytes, memory);
        like.at[k]->is_resized = has_other_memory || saved_sizes_differ(d->compute_units, units);
        if (d->compute_units > 0 && d->compute_units < units)
            add_sentence(node->reasons, "%s has %s, not %.0f", d->name, saved_count_units(d).text,
                         units);
        if (has_other_memory && d->memory_bytes < memory)
            add_sentence(node->reasons, "%s has %s of memory, not %s", d->name,
                         format_bytes(d->memory_bytes).text, format_bytes(memory).text);
        if (*driver && *saved_driver(d) && strcmp(saved_driver(d), driver) != 0)
            add_sentence(node->notes, "%s has the driver %s, not %s", d->name, saved_driver(d),
                         driver);
    }
}
