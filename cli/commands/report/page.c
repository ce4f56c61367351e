#include "page.h"

#include "results/fleet/fleet.h"
#include "sections.h"

extern const unsigned char page_css[], page_js[];

static const section *const sections[] = {
    &fleet_section,   &summary_section,   &roofline_section,     &footprint_section,
    &latency_section, &copies_section,    &soak_section,         &stride_section,
    &spmv_section,    &polybench_section, &side_by_side_section, &ranks_section,
    &results_section};
enum { SECTION_COUNT = sizeof sections / sizeof *sections, MOST_SITES_IN_TITLE = 3 };

static bool has_data(const section *part, const collection *all)
{
    if (part->write)
        return !part->has_data || part->has_data(all);
    for (size_t k = 0; k < shown_platform_count(all); k++)
        if (part->pick(all, &all->platforms[k]).count)
            return true;
    return false;
}

static void write_title(FILE *file, const collection *all)
{
    size_t sites = all->fleet ? all->fleet->node_count : all->site_count;
    if (sites > MOST_SITES_IN_TITLE || sites > all->site_count) {
        html(file, "%s", show_counted(sites, "machine").text);
        return;
    }
    for (size_t k = 0; k < all->site_count; k++)
        html(file, "%s%s",
             !k                        ? ""
             : k + 1 < all->site_count ? ", "
                                       : " and ",
             all->sites[k].name.text);
}

/* The policy makes the browser refuse any request. The script comes first, so that a long table is
 * never laid out whole. */
static void write_head(FILE *file, const collection *all)
{
    html(file, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>");
    write_title(file, all);
    html(file, " – Ferry report</title>\n");
    fprintf(file, "<style>\n%s</style>\n<script>\n%s</script>\n</head>\n", (const char *)page_css,
            (const char *)page_js);
}

static void write_header(FILE *file, const collection *all, const bool *is_shown)
{
    html(file, "<header><p class=\"kicker\">Ferry report</p><h1>");
    write_title(file, all);
    html(file, "</h1>\n");
    write_verdict(file, all);
    html(file, "</header>\n<nav aria-label=\"Sections\"><ul>");
    for (int k = 0; k < SECTION_COUNT; k++)
        if (is_shown[k])
            html(file, "<li><a href=\"#%s\">%s</a></li>", sections[k]->id, sections[k]->title);
    html(file, "</ul></nav>\n");
}

static void write_charts(FILE *file, const section *part, const collection *all)
{
    html(file, "<div class=\"figures\">\n");
    for (size_t k = 0; k < shown_platform_count(all); k++) {
        selection picked = part->pick(all, &all->platforms[k]);
        if (picked.count)
            part->draw(file, &all->platforms[k], picked);
    }
    html(file, "</div>\n");
}

static void write_section(FILE *file, const section *part, const collection *all)
{
    html(file, "<section id=\"%s\"><h2>%s</h2>\n", part->id, part->title);
    if (part->introduction)
        html(file, "<p class=\"introduction\">%s</p>\n", part->introduction);
    if (part->write)
        part->write(file, all);
    else
        write_charts(file, part, all);
    html(file, "</section>\n");
}

void write_page(FILE *file, const void *content)
{
    const collection *all = content;
    bool is_shown[SECTION_COUNT];
    for (int k = 0; k < SECTION_COUNT; k++)
        is_shown[k] = has_data(sections[k], all);
    write_head(file, all);
    html(file, "<body>\n");
    write_header(file, all, is_shown);
    html(file, "<main>\n");
    for (int k = 0; k < SECTION_COUNT; k++)
        if (is_shown[k])
            write_section(file, sections[k], all);
    html(file,
         "</main>\n<footer>Written by Ferry %s. Each time is the median of its runs. A GB is 10⁹ "
         "bytes.</footer>\n</body>\n</html>\n",
         version_text());
}
