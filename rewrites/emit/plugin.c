// Puts the folds into llvm.cpp.in or mlir.cpp.in. A line `//= WORD` there starts a part that is
// kept only if something else that is kept mentions the word, and a bare `//=` one that always is.
#include "rewrites/emit/emit.h"

#include "oracle/support/text.h"
#include "rewrites/embedded.h"

typedef struct {
  const char *word, *text;
  bool is_kept;
} Part;
typedef LIST(Part) Parts;

static const char MARK[] = "//=";

static void add_parts(Arena *arena, const char *text, const char *folds, const char *list,
                      Parts *parts) {
  while (*text) {
    const char *word = text + strlen(MARK) + (text[strlen(MARK)] == ' ');
    const char *body = strchr(text, '\n') + 1, *end = strstr(body, MARK);
    text = end ? end : strchr(body, 0);
    Part part = {arena_text(arena, word, (size_t)(body - 1 - word)),
                 arena_text(arena, body, (size_t)(text - body))};
    if (strcmp(part.word, "COMMON") == 0)
      add_parts(arena, embedded_common_cpp, folds, list, parts);
    else if (strcmp(part.word, "FOLDS") == 0 || strcmp(part.word, "LIST") == 0)
      LIST_PUSH(arena, *parts, (Part){"", *part.word == 'F' ? folds : list});
    else
      LIST_PUSH(arena, *parts, part);
  }
}

static void keep(Parts *parts, Part *part) {
  part->is_kept = true;
  LIST_EACH (other, *parts)
    if (!other->is_kept && strstr(part->text, other->word))
      keep(parts, other);
}

const char *plugin_source(Arena *arena, Folds folds) {
  bool is_llvm = folds.items[0].rule->is_llvm;
  Text code, list, whole;
  text_begin(&code);
  text_begin(&list);
  LIST_EACH (fold, folds) {
    fprintf(code.stream, "%s\n", fold->code);
    fprintf(list.stream, is_llvm ? "    %s,\n" : "  patterns.add<%s>(patterns.getContext());\n",
            fold->name);
  }
  Parts parts = {0};
  add_parts(arena, is_llvm ? embedded_llvm_cpp : embedded_mlir_cpp, text_finish(&code, arena),
            text_finish(&list, arena), &parts);
  keep(&parts, parts.items);
  FILE *out = text_begin(&whole);
  LIST_EACH (part, parts)
    fputs(part->is_kept ? part->text : "", out);
  fprintf(out,
          "\n#if 0 // `split-file --no-leading-lines rules.cpp DIR` takes the test out.\n"
          "//--- rules.%s\n%s//--- end\n#endif\n",
          is_llvm ? "ll" : "mlir", plugin_tests(arena, folds));
  return text_finish(&whole, arena);
}
