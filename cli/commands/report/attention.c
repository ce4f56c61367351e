/* Whatever should make a reader doubt the machine or the figures. */
#include "results/fleet/fleet.h"
#include "sections.h"

enum { MOST_LISTED = 8 };

static bool is_skipped(const entry *each)
{
    return each->result->check == SAVED_SKIPPED;
}

static bool is_unchecked(const entry *each)
{
    return each->result->check == SAVED_UNCHECKED;
}

static bool is_noisy(const entry *each)
{
    return each->result->is_noisy;
}

static bool is_timed(const entry *each)
{
    return !has_failed(each) && !is_skipped(each);
}

static size_t count_of(const collection *all, entry_test *test)
{
    return pick_entries(all, NULL, test, NULL).count;
}

static bool was_interrupted(const collection *all)
{
    for (size_t k = 0; k < all->files->count; k++)
        if (all->files->documents[k].is_interrupted)
            return true;
    return false;
}

static void write_badge(FILE *file, const char *style, size_t count, const char *rest)
{
    if (count)
        html(file, "<li class=\"%s\">%s %s</li>", style, format_count((int64_t)count).text, rest);
}

static size_t count_warnings(const collection *all)
{
    size_t count = 0;
    for (const saved_document *d = all->files->documents;
         d < all->files->documents + all->files->count; d++)
        for (size_t k = 0; k < d->finding_count; k++)
            count += d->findings[k].is_warning;
    return count;
}

/* Right answers from a slow machine earn no green. */
void write_verdict(FILE *file, const collection *shown)
{
    const fleet *nodes = shown->fleet;
    const collection *all = nodes ? nodes->all : shown;
    size_t warnings = count_warnings(all), outliers = nodes ? nodes->outlier_count : 0;
    size_t doubts = nodes ? nodes->doubtful_count : 0;
    const char *good = warnings || outliers || doubts ? "plain" : "good";
    size_t failed = count_of(all, has_failed), unchecked = count_of(all, is_unchecked);
    size_t skipped = count_of(all, is_skipped), ran = all->entry_count - skipped;
    html(file, "<ul class=\"verdict\">");
    if (nodes && (outliers || nodes->compared_count))
        html(file, "<li class=\"%s\">%s</li>", outliers ? "bad" : good,
             describe_outliers(nodes).text);
    write_badge(file, "doubt", doubts,
                doubts > 1 ? "nodes deserve a look" : "node deserves a look");
    write_badge(file, "bad", failed, "failed");
    write_badge(file, "bad", warnings, warnings > 1 ? "warnings" : "warning");
    if (!ran)
        html(file, "<li class=\"doubt\">No results</li>");
    else if (!failed && !unchecked && ran > 1)
        html(file, "<li class=\"%s\">All %s verified</li>", good, show_counted(ran, "result").text);
    else
        write_badge(file, good, ran - failed - unchecked, "verified");
    write_badge(file, "doubt", unchecked, "not checked");
    write_badge(file, "doubt", count_of(all, is_noisy), "noisy");
    write_badge(file, "doubt", skipped, "skipped");
    if (was_interrupted(all))
        html(file, "<li class=\"doubt\">Incomplete</li>");
    html(file, "</ul>\n");
}

static void write_listed(FILE *file, selection picked)
{
    html(file, "<ul>");
    for (size_t k = 0; k < picked.count && k < MOST_LISTED; k++) {
        const entry *each = picked.at[k];
        html(file, "<li>%s on %s%s%s</li>", name_result(each->result).text, each->on->name.text,
             *each->result->problem ? ": " : "", format_text("%s", each->result->problem).text);
    }
    if (picked.count > MOST_LISTED)
        html(file, "<li>and %s more, under <a href=\"#results\">all results</a></li>",
             format_count((int64_t)(picked.count - MOST_LISTED)).text);
    html(file, "</ul>");
}

static void write_notice(FILE *file, selection picked, const char *style, const char *noun,
                         const char *rest)
{
    if (!picked.count)
        return;
    html(file, "<div class=\"notice %s\"><p><b>%s %s</b></p>", style,
         show_counted(picked.count, noun).text, rest);
    write_listed(file, picked);
    html(file, "</div>\n");
}

static void write_noise(FILE *file, const collection *all)
{
    size_t timed = count_of(all, is_timed);
    selection noisy = pick_entries(all, NULL, is_noisy, NULL);
    if (!noisy.count)
        return;
    html(file,
         "<div class=\"notice doubt\"><p><b>%s of %s %s noisy.</b> The runs disagreed, often "
         "because other work shared the machine.</p>",
         format_count((int64_t)noisy.count).text, show_counted(timed, "timing").text,
         noisy.count == 1 ? "is" : "are");
    if (noisy.count <= MOST_LISTED)
        write_listed(file, noisy);
    html(file, "</div>\n");
}

void write_attention(FILE *file, const collection *all)
{
    write_notice(file, pick_entries(all, NULL, has_failed, NULL), "bad", "case",
                 "gave a wrong result or failed.");
    for (size_t k = 0; k < all->files->count; k++)
        if (all->files->documents[k].is_interrupted)
            html(file,
                 "<div class=\"notice doubt\"><p><b>%s is incomplete.</b> Its run was "
                 "interrupted before the last case.</p></div>\n",
                 all->files->documents[k].path);
    write_notice(file, pick_entries(all, NULL, is_unchecked, NULL), "doubt", "case",
                 "ran without a check.");
    write_noise(file, all);
    write_notice(file, pick_entries(all, NULL, is_skipped, NULL), "doubt", "case", "did not run.");
}
