/* Each machine, and a card for each of its devices. */
#include "sections.h"

#include <string.h>

enum { MOST_LEVELS = 8 };

static void write_fact(FILE *file, const char *term, const char *value)
{
    if (*value)
        html(file, "<div><dt>%s</dt><dd>%s</dd></div>", term, value);
}

static void write_headline(FILE *file, const char *term, short_text value)
{
    char *unit = strchr(value.text, ' ');
    if (!unit)
        return;
    *unit++ = 0;
    html(file, "<div><dt>%s</dt><dd><b>%s</b> %s</dd></div>", term, value.text, unit);
}

static void write_rate_row(FILE *file, const char *name, double bytes, double in, double out,
                           double latency)
{
    if (in > 0 || out > 0 || latency > 0)
        html(
            file,
            "<tr><th scope=\"row\">%s <span>%s</span></th><td>%s</td><td>%s</td><td>%s</td></tr>\n",
            name, show_size(bytes).text, show_giga(in).text, show_giga(out).text,
            show_time(latency).text);
}

static void write_rates(FILE *file, const saved_device *d)
{
    if (!d->level_count && d->ceiling.read <= 0 && d->ceiling.write <= 0 &&
        d->copies.to_device <= 0 && d->copies.from_device <= 0 && d->latency_seconds <= 0)
        return;
    html(file,
         "<table class=\"rates\"><thead><tr><th scope=\"col\">GB/s</th>"
         "<th scope=\"col\">Read</th><th scope=\"col\">Write</th>"
         "<th scope=\"col\">%s</th></tr></thead><tbody>\n",
         d->latency_seconds > 0 ? "Latency" : "");
    for (size_t k = 0; k < d->level_count && k < MOST_LEVELS; k++)
        write_rate_row(file, d->levels[k].name, d->levels[k].bytes, d->levels[k].read,
                       d->levels[k].write, d->levels[k].latency_seconds);
    write_rate_row(file, "Memory", d->memory_bytes, d->ceiling.read, d->ceiling.write,
                   d->latency_seconds);
    write_rate_row(file, "Host, by copies", 0, d->copies.to_device, d->copies.from_device, 0);
    write_rate_row(file, "Pinned host, by copies", 0, d->copies.pinned_to_device,
                   d->copies.pinned_from_device, 0);
    html(file, "</tbody></table>\n");
}

/* Those about `device`, or for NULL those about none of the site's devices. */
static void write_findings(FILE *file, const collection *all, const site *at, const char *device)
{
    bool is_open = false;
    for (size_t k = 0; k < all->files->count; k++) {
        const saved_document *d = &all->files->documents[k];
        for (size_t j = 0; all->site_of_file[k] == at && j < d->finding_count; j++) {
            const saved_finding *found = &d->findings[j];
            if (device ? strcmp(found->device, device) != 0
                       : !!saved_device_named(d, found->device))
                continue;
            if (!is_open)
                html(file, "<ul class=\"findings\">");
            is_open = true;
            bool is_named = !device && *found->device;
            html(file, "<li class=\"%s\">%s%s%s</li>", found->is_warning ? "warning" : "",
                 is_named ? found->device : "", is_named ? ": " : "", found->text);
        }
    }
    if (is_open)
        html(file, "</ul>\n");
}

static void write_traits(FILE *file, const platform *on)
{
    const saved_device *d = &on->device;
    short_text units = d->compute_units > 0 ? saved_count_units(d) : (short_text){""};
    short_text results = show_counted(on->counts[SAVED_VERIFIED], "verified result");
    const char *traits[] = {units.text, d->target, d->driver, d->uuid};
    html(file, "<p class=\"traits\">");
    for (size_t k = 0; k < sizeof traits / sizeof *traits; k++)
        if (*traits[k])
            html(file, "%s · ", traits[k]);
    html(file, "%s</p>\n", results.text);
}

static void write_sensors(FILE *file, const saved_card *card)
{
    if (card->clock_hz <= 0)
        return;
    static const char *const modes[] = {"", " · ECC off", " · ECC on"};
    html(file,
         "<p class=\"traits\">Driver %s · up to %g of %g MHz, memory at %g · %s of %g W · %g °C · "
         "PCIe %g ×%g%s · %s%s</p>\n",
         card->driver, card->clock_hz / 1e6, card->most_clock_hz / 1e6, card->memory_clock_hz / 1e6,
         show_count(card->watts).text, card->power_limit_watts, card->celsius,
         card->link_generation, card->link_width, modes[card->ecc],
         *card->throttled ? "throttled by " : "never throttled", card->throttled);
}

static void write_card(FILE *file, const collection *all, const platform *on)
{
    const saved_device *d = &on->device;
    html(file, "<article class=\"card\"><h4><b>%s</b> %s</h4>\n", d->name, d->model);
    write_traits(file, on);
    write_sensors(file, &d->card);
    html(file, "<dl class=\"headlines\">");
    write_headline(file, "Memory ceiling", show_bandwidth(d->ceiling.best));
    write_headline(file, "Launch, queued", show_time(d->launch.queued));
    double plain = d->peak.f64_without_tensor_cores;
    write_headline(file, "Peak, f64", show_flop_rate(plain > 0 ? plain : d->peak.f64));
    write_headline(file, "Peak, f32", show_flop_rate(d->peak.f32));
    write_headline(file, "Peak, f64 on tensor cores", show_flop_rate(plain > 0 ? d->peak.f64 : 0));
    html(file, "</dl>\n");
    write_rates(file, d);
    write_findings(file, all, on->at, d->name);
    html(file, "</article>\n");
}

static short_text show_date(const char *date)
{
    bool is_utc =
        strlen(date) == strlen("2000-01-01T00:00:00Z") && date[10] == 'T' && date[19] == 'Z';
    return is_utc ? format_text("%.10s %.5s UTC", date, date + 11) : format_text("%s", date);
}

static void write_circumstances(FILE *file, const saved_document *d)
{
    if (*d->threads.binding) {
        bool is_bound = strcmp(d->threads.binding, "false") != 0;
        write_fact(file, "Threads",
                   format_text("%s%s, on processors %s", is_bound ? "bound " : "unbound",
                               is_bound ? d->threads.binding : "", d->threads.processors)
                       .text);
    }
    for (void *at = json_object_iter(d->environment); at;
         at = json_object_iter_next(d->environment, at))
        if (json_is_string(json_object_iter_value(at)))
            write_fact(file, json_object_iter_key(at),
                       json_string_value(json_object_iter_value(at)));
}

static void write_site(FILE *file, const collection *all, const site *at)
{
    const saved_document *d = at->first;
    html(file, "<h3 class=\"%s\">%s</h3>\n<dl class=\"facts\">",
         all->site_count == 1 ? "unseen" : "site", at->name.text);
    write_fact(file, "Measured", show_date(d->date).text);
    write_fact(file, "Host", strcmp(d->host, at->name.text) ? d->host : "");
    write_fact(file, "System", d->system);
    write_fact(file, "Cores", show_count(d->cores).text);
    write_fact(file, "NUMA nodes", show_count(d->numa_nodes).text);
    write_fact(file, "Totals over",
               d->ranks > 0 ? show_counted((size_t)d->ranks, "rank").text : "");
    write_fact(file, "Ferry", d->version);
    write_fact(file, "Compiler", d->compiler);
    write_circumstances(file, d);
    for (size_t k = 0; k < all->files->count; k++) {
        if (all->site_of_file[k] != at)
            continue;
        write_fact(file, "File", basename(all->files->documents[k].path));
        write_fact(file, "Command", all->files->documents[k].command);
    }
    html(file, "</dl>\n");
    write_findings(file, all, at, NULL);
    html(file, "<div class=\"cards\">\n");
    for (size_t k = 0; k < shown_platform_count(all); k++)
        if (all->platforms[k].at == at)
            write_card(file, all, &all->platforms[k]);
    html(file, "</div>\n");
}

static void write_summary(FILE *file, const collection *all)
{
    write_attention(file, all);
    for (size_t k = 0; k < all->site_count && k < MOST_PLATFORMS_SHOWN; k++)
        write_site(file, all, &all->sites[k]);
    if (all->platform_count > MOST_PLATFORMS_SHOWN)
        html(file,
             "<p class=\"omission\">The first %d of %s have cards and charts. The tables and the "
             "scores cover all.</p>\n",
             MOST_PLATFORMS_SHOWN, show_counted(all->platform_count, "device").text);
}

const section summary_section = {.id = "summary", .title = "Summary", .write = write_summary};
