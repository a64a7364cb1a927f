#include "cli/terminal.h"

#include "oracle/report/json.h"
#include "oracle/support/clock.h"
#include "oracle/support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double QUIET_SECONDS = 1;
static const double REDRAW_SECONDS = 0.1;

static bool progress_is_shown;

static bool takes_escapes(int descriptor) {
  const char *terminal = getenv("TERM");
  return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

const char *coloured_verdict(Arena *arena, Verdict verdict) {
  enum { RED = 31, GREEN = 32, YELLOW = 33 };
  const char *no_colour = getenv("NO_COLOR");
  if ((no_colour && *no_colour) || !takes_escapes(STDOUT_FILENO))
    return verdict_name(verdict);
  int colour = verdict_is_undecided(verdict) ? YELLOW : GREEN;
  return arena_format(arena, "\033[1;%dm%s\033[0m", verdict_is_fault(verdict) ? RED : colour,
                      verdict_name(verdict));
}

const char *printable_name(Arena *arena, const char *name) {
  Text text;
  FILE *out = text_begin(&text);
  for (name = printable_text(arena, name); *name; name++)
    fprintf(out, iscntrl((unsigned char)*name) ? "\\%02X" : "%c", *name);
  return text_finish(&text, arena);
}

bool progress_is_due(void) {
  static double due;
  double now = clock_seconds();
  if (due == 0)
    due = now + QUIET_SECONDS;
  if (now < due)
    return false;
  due = now + REDRAW_SECONDS;
  return takes_escapes(STDERR_FILENO);
}

// Spaces wipe the line, so that there is no escape under NO_COLOR either.
static int line_width(void) {
  enum { USUAL_COLUMNS = 80 };
  struct winsize size = {0};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return (size.ws_col ? size.ws_col : USUAL_COLUMNS) - 1;
}

void progress_show(const char *line) {
  int width = line_width();
  fprintf(stderr, "%-*.*s\r", width, width, line);
  progress_is_shown = *line;
}

void progress_clear(void) {
  if (progress_is_shown)
    progress_show("");
}
