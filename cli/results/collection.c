#include "collection.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static short_text case_key(const saved_result *r)
{
    return format_text("%" PRIx64 " %s %s %s %s", r->job, r->device, r->workload, r->asked,
                       r->name);
}

static bool continues(const site *earlier, const saved_document *d)
{
    if (!*d->host || strcmp(d->host, earlier->first->host) != 0 ||
        strcmp(d->version, earlier->first->version) != 0 || d->ranks != earlier->first->ranks)
        return false;
    for (size_t k = 0; k < d->device_count; k++) {
        const saved_device *known = saved_device_named(earlier->first, d->devices[k].name);
        if (known && strcmp(known->model, d->devices[k].model) != 0)
            return false;
    }
    for (size_t k = 0; k < d->result_count; k++)
        if (json_object_get(earlier->cases, case_key(&d->results[k]).text))
            return false;
    return true;
}

static site *site_for(collection *all, const saved_document *d)
{
    for (size_t k = all->site_count; k-- > 0;)
        if (continues(&all->sites[k], d))
            return &all->sites[k];
    site *fresh = &all->sites[all->site_count++];
    *fresh = (site){.first = d, .cases = json_object()};
    return fresh;
}

static void fill_gaps(saved_device *known, const saved_device *more)
{
    if (known->ceiling.best <= 0)
        known->ceiling = more->ceiling;
    if (known->peak.f32 <= 0)
        known->peak.f32 = more->peak.f32;
    if (known->peak.f64 <= 0) {
        known->peak.f64 = more->peak.f64;
        known->peak.f64_without_tensor_cores = more->peak.f64_without_tensor_cores;
    }
    if (known->latency_seconds <= 0)
        known->latency_seconds = more->latency_seconds;
    if (known->launch.queued <= 0)
        known->launch = more->launch;
    if (known->copies.to_device <= 0)
        known->copies = more->copies;
    if (!known->level_count || (known->levels[0].read <= 0 && more->level_count)) {
        known->levels = more->levels;
        known->level_count = more->level_count;
    }
}

static platform *platform_for(collection *all, const site *at, const saved_device *device)
{
    for (platform *each = all->platforms; each < all->platforms + all->platform_count; each++) {
        if (each->at == at && !strcmp(each->device.name, device->name)) {
            fill_gaps(&each->device, device);
            return each;
        }
    }
    platform *fresh = &all->platforms[all->platform_count++];
    *fresh = (platform){.at = at, .device = *device};
    return fresh;
}

static ferry_status add_file(collection *all, size_t number)
{
    const saved_document *d = &all->files->documents[number];
    site *at = site_for(all, d);
    all->site_of_file[number] = at;
    platform *of_device[SAVED_MOST_DEVICES];
    for (size_t k = 0; k < d->device_count; k++)
        of_device[k] = platform_for(all, at, &d->devices[k]);
    for (const saved_result *r = d->results; r < d->results + d->result_count; r++) {
        platform *on = of_device[r->on - d->devices];
        on->counts[r->check]++;
        on->noisy_count += r->is_noisy;
        all->entries[all->entry_count++] = (entry){.result = r, .on = on};
        if (json_object_set_new_nocheck(at->cases, case_key(r).text, json_true()))
            return out_of_host_memory();
    }
    return FERRY_OK;
}

static short_text stem_of(const site *named)
{
    static const char *const endings[] = {".gz", ".xz", ".zst", ".bz2", ".json", NULL};
    return file_stem(named->first->path, endings);
}

/* The first of its host, its file's name and its file's path that no other site has. */
static short_text name_site(const collection *all, const site *named)
{
    short_text stem = stem_of(named);
    bool has_own_host = *named->first->host, has_own_stem = true;
    for (const site *other = all->sites; other < all->sites + all->site_count; other++) {
        has_own_host &= other == named || strcmp(other->first->host, named->first->host) != 0;
        has_own_stem &= other == named || strcmp(stem_of(other).text, stem.text) != 0;
    }
    return format_text("%s", has_own_host   ? named->first->host
                             : has_own_stem ? stem.text
                                            : named->first->path);
}

ferry_status collect_results(const saved_files *files, collection *all)
{
    size_t devices = 1, results = 1;
    for (size_t k = 0; k < files->count; k++) {
        devices += files->documents[k].device_count;
        results += files->documents[k].result_count;
    }
    *all = (collection){.files = files,
                        .sites = calloc(files->count + 1, sizeof *all->sites),
                        .site_of_file = calloc(files->count + 1, sizeof *all->site_of_file),
                        .platforms = calloc(devices, sizeof *all->platforms),
                        .entries = calloc(results, sizeof *all->entries),
                        .picked = calloc(results, sizeof *all->picked)};
    if (!all->sites || !all->site_of_file || !all->platforms || !all->entries || !all->picked)
        return out_of_host_memory();
    for (size_t k = 0; k < files->count; k++)
        FERRY_TRY(add_file(all, k));
    for (size_t k = 0; k < all->site_count; k++)
        all->sites[k].name = name_site(all, &all->sites[k]);
    for (platform *each = all->platforms; each < all->platforms + all->platform_count; each++)
        each->name = all->site_count == 1
                         ? format_text("%s", each->device.name)
                         : format_text("%s: %s", each->at->name.text, each->device.name);
    return FERRY_OK;
}

void free_collection(collection *all)
{
    for (size_t k = 0; k < all->site_count; k++)
        json_decref(all->sites[k].cases);
    free(all->sites);
    free(all->site_of_file);
    free(all->platforms);
    free(all->entries);
    free(all->picked);
}

size_t shown_platform_count(const collection *all)
{
    return all->platform_count < MOST_PLATFORMS_SHOWN ? all->platform_count : MOST_PLATFORMS_SHOWN;
}

static int order_picked(const void *left, const void *right, void *order)
{
    const entry *a = *(entry *const *)left, *b = *(entry *const *)right;
    int found = (*(entry_order **)order)(a, b);
    return found ? found : ORDER_OF(a, b);
}

selection pick_entries(const collection *all, const platform *on, entry_test *test,
                       entry_order *order)
{
    selection picked = {all->picked, 0};
    for (entry *each = all->entries; each < all->entries + all->entry_count; each++)
        if ((!on || each->on == on) && test(each))
            picked.at[picked.count++] = each;
    if (order)
        qsort_r(picked.at, picked.count, sizeof *picked.at, order_picked, &order);
    return picked;
}

selection take_group(selection *rest, entry_order *order)
{
    selection group = {rest->at, 1};
    while (group.count < rest->count && !order(rest->at[0], rest->at[group.count]))
        group.count++;
    rest->at += group.count;
    rest->count -= group.count;
    return group;
}

int order_jobs(const entry *a, const entry *b)
{
    int order = saved_order_names(a->result, b->result);
    if (!order)
        order = ORDER_OF(a->result->bytes, b->result->bytes);
    return order ? order : ORDER_OF(a->result->job, b->result->job);
}

bool is_of(const entry *each, const char *workload)
{
    return saved_is_of(each->result, workload) && !saved_spans_ranks(each->result);
}
