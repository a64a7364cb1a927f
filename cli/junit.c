#include "cli/junit.h"

#include "oracle/report/json.h"
#include "oracle/support/text.h"

#include <inttypes.h>

// XML 1.0 has no way to write most control characters, U+FFFE or U+FFFF.
static void print_escaped(FILE *out, const char *bytes) {
  json_t *text = json_text(bytes);
  for (const char *at = json_string_value(text); *at; at++) {
    unsigned char byte = (unsigned char)*at;
    if (strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0) {
      at += 2;
      fprintf(out, "\\EF\\BF\\%02X", (unsigned char)*at);
    } else if (strchr("<>&\"\n\t", byte)) {
      fprintf(out, "&#%u;", byte);
    } else if (byte < ' ') {
      fprintf(out, "\\%02X", byte);
    } else {
      fputc(byte, out);
    }
  }
  json_decref(text);
}

static void print_attribute(FILE *out, const char *name, const char *value) {
  fprintf(out, " %s=\"", name);
  print_escaped(out, value);
  fputc('"', out);
}

const char *junit_element(Arena *arena, const TestCase *test) {
  static const char *const tags[] = {
      [CASE_FAILED] = "failure", [CASE_SKIPPED] = "skipped", [CASE_ERROR] = "error"};
  Text text;
  FILE *out = text_begin(&text);
  fputs("    <testcase", out);
  print_attribute(out, "name", test->name);
  print_attribute(out, "classname", test->file ? test->file : "foldcheck");
  if (test->kind == CASE_PASSED) {
    fputs("/>\n", out);
    return text_finish(&text, arena);
  }
  fprintf(out, "><%s", tags[test->kind]);
  if (test->kind != CASE_SKIPPED)
    print_attribute(out, "type", test->type);
  print_attribute(out, "message", test->message);
  fputc('>', out);
  print_escaped(out, test->details);
  fprintf(out, "</%s></testcase>\n", tags[test->kind]);
  return text_finish(&text, arena);
}

bool junit_write(const char *path, const TestSuite *suite, double seconds) {
  FILE *out = fopen(path, "we");
  if (!out)
    return false;
  fprintf(out,
          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
          "  <testsuite name=\"foldcheck\" tests=\"%u\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64
          "\" skipped=\"%" PRIu64 "\" time=\"%.3f\">\n",
          suite->elements.count, suite->counts[CASE_FAILED], suite->counts[CASE_ERROR],
          suite->counts[CASE_SKIPPED], seconds);
  LIST_EACH (element, suite->elements)
    fputs(*element, out);
  fputs("  </testsuite>\n</testsuites>\n", out);
  bool failed = ferror(out);
  return fclose(out) == 0 && !failed;
}
