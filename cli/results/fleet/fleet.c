#include "likes.h"

#include <stdlib.h>
#include <string.h>

/* Not by name: where a card is lost, the next device takes its name. */
static int by_backend_and_model(const saved_device *a, const saved_device *b)
{
    size_t length = strcspn(a->name, ":");
    int order = strncmp(a->name, b->name, length);
    if (!order)
        order = ORDER_OF(length, strcspn(b->name, ":"));
    if (!order)
        order = strcmp(a->device_class, b->device_class);
    return order || !strcmp(a->device_class, "cpu") ? order : strcmp(a->model, b->model);
}

static int by_like(const fleet_device *a, const fleet_device *b)
{
    int order = ORDER_OF(a->node->kind, b->node->kind);
    if (!order)
        order = by_backend_and_model(&a->on->device, &b->on->device);
    return order ? order : ORDER_OF(a->place, b->place);
}

static int by_like_and_node(const void *left, const void *right)
{
    const fleet_device *a = *(fleet_device *const *)left, *b = *(fleet_device *const *)right;
    int order = by_like(a, b);
    if (!order)
        order = ORDER_OF(a->node, b->node);
    return order ? order : ORDER_OF(a, b);
}

static ferry_status judge_devices(fleet *nodes, fleet_device *devices, fleet_device **sorted,
                                  device_group *likes, double *values)
{
    const collection *all = nodes->all;
    for (size_t k = 0; k < all->platform_count; k++) {
        const platform *on = &all->platforms[k];
        devices[k] = (fleet_device){on, .node = &nodes->nodes[on->at - all->sites]};
        sorted[k] = &devices[k];
    }
    qsort(sorted, all->platform_count, sizeof *sorted, by_like_and_node);
    for (size_t k = 1; k < all->platform_count; k++)
        if (sorted[k]->node == sorted[k - 1]->node &&
            !by_backend_and_model(&sorted[k]->on->device, &sorted[k - 1]->on->device))
            sorted[k]->place = sorted[k - 1]->place + 1;
    qsort(sorted, all->platform_count, sizeof *sorted, by_like_and_node);
    size_t like_count = 0;
    for (size_t k = 0; k < all->platform_count; k++) {
        if (!k || by_like(sorted[k - 1], sorted[k]))
            likes[like_count++].at = &sorted[k];
        sorted[k]->like = like_count - 1;
        likes[like_count - 1].count++;
    }
    for (size_t k = 0; k < like_count; k++)
        judge_traits(nodes, &likes[k], values);
    return judge_speeds(nodes, devices, likes);
}

/* What is wrong with every node makes none an outlier, but a reader should still see it. */
static void note_warnings(fleet *nodes)
{
    const collection *all = nodes->all;
    for (size_t k = 0; k < all->files->count; k++) {
        const saved_document *d = &all->files->documents[k];
        fleet_node *node = &nodes->nodes[all->site_of_file[k] - all->sites];
        if (d->is_interrupted)
            add_sentence(node->notes, "its run was interrupted");
        for (const saved_finding *each = d->findings; each < d->findings + d->finding_count; each++)
            if (each->is_warning)
                add_sentence(node->notes, "%s: %.*s", each->device, (int)strcspn(each->text, ":;"),
                             each->text);
    }
}

static int by_badness(const void *left, const void *right)
{
    const fleet_node *a = *(const fleet_node *const *)left, *b = *(const fleet_node *const *)right;
    int order = b->is_broken - a->is_broken;
    if (!order)
        order = is_outlier(b) - is_outlier(a);
    if (!order)
        order = a->is_compared - b->is_compared;
    if (!order)
        order = ORDER_OF(b->worst_ratio, a->worst_ratio);
    return order ? order : ORDER_OF(a, b);
}

static int by_node_and_figure(const void *left, const void *right)
{
    const fleet_cell *a = left, *b = right;
    return a->node != b->node ? ORDER_OF(a->node, b->node) : ORDER_OF(a->figure, b->figure);
}

static void rank_nodes(fleet *nodes)
{
    qsort(nodes->cells, nodes->cell_count, sizeof *nodes->cells, by_node_and_figure);
    for (size_t k = nodes->cell_count; k-- > 0;) {
        fleet_node *node = &nodes->nodes[nodes->cells[k].node - nodes->nodes];
        node->first_cell = k;
        node->cell_count++;
    }
    for (size_t k = 0; k < nodes->node_count; k++) {
        const fleet_node *node = nodes->worst_first[k] = &nodes->nodes[k];
        nodes->outlier_count += is_outlier(node);
        nodes->doubtful_count +=
            !is_outlier(node) && (!node->is_compared || json_array_size(node->notes));
        nodes->compared_count += node->is_compared;
    }
    qsort(nodes->worst_first, nodes->node_count, sizeof *nodes->worst_first, by_badness);
}

ferry_status judge_fleet(fleet *nodes)
{
    const collection *all = nodes->all;
    size_t sites = all->site_count + 1, platforms = all->platform_count + 1;
    nodes->kinds = calloc(sites, sizeof *nodes->kinds);
    nodes->nodes = calloc(sites, sizeof *nodes->nodes);
    nodes->worst_first = calloc(sites, sizeof *nodes->worst_first);
    if (!nodes->kinds || !nodes->nodes || !nodes->worst_first)
        return out_of_host_memory();
    for (; nodes->node_count < all->site_count; nodes->node_count++)
        nodes->nodes[nodes->node_count] = (fleet_node){
            &all->sites[nodes->node_count], .reasons = json_array(), .notes = json_array()};
    sort_into_kinds(nodes);

    fleet_device *devices = calloc(platforms, sizeof *devices);
    fleet_device **sorted = calloc(platforms, sizeof *sorted);
    device_group *likes = calloc(platforms, sizeof *likes);
    double *values = calloc(sites, sizeof *values);
    ferry_status status = devices && sorted && likes && values
                              ? judge_devices(nodes, devices, sorted, likes, values)
                              : out_of_host_memory();
    free(devices);
    free(sorted);
    free(likes);
    free(values);
    FERRY_TRY(status);
    note_warnings(nodes);
    rank_nodes(nodes);
    return FERRY_OK;
}

void free_fleet(fleet *nodes)
{
    for (size_t k = 0; k < nodes->node_count; k++) {
        json_decref(nodes->nodes[k].reasons);
        json_decref(nodes->nodes[k].notes);
    }
    free(nodes->kinds);
    free(nodes->nodes);
    free(nodes->worst_first);
    free(nodes->figures);
    free(nodes->cells);
}

const char *verdict_on_node(const fleet_node *node)
{
    return is_outlier(node) ? "outlier" : node->is_compared ? "usual" : "alone";
}

short_text name_kind(const node_kind *kind)
{
    short_text ranks =
        kind->ranks > 0 ? format_text(", %.0f ranks", kind->ranks) : (short_text){""};
    return format_text("%s%s%s%s", kind->processor, *kind->processor && *kind->card ? " with " : "",
                       kind->card, ranks.text);
}

short_text describe_outliers(const fleet *nodes)
{
    short_text all = format_count((int64_t)nodes->node_count);
    if (!nodes->outlier_count && !nodes->compared_count)
        return format_text("No two nodes can be compared");
    if (!nodes->outlier_count)
        return format_text("No outlier among %s nodes", all.text);
    return format_text("%s of %s nodes %s", format_count((int64_t)nodes->outlier_count).text,
                       all.text, nodes->outlier_count > 1 ? "are outliers" : "is an outlier");
}
