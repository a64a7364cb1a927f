#include "tests/referee/writer.h"

const char *edit_name(Edit edit) {
  static const char *const names[EDIT_COUNT] = {
      [EDIT_NONE] = "passes alone",
      [EDIT_DROP] = "dropped effect",
      [EDIT_SWAP] = "swapped statements",
      [EDIT_STALE_LOAD] = "stale load",
      [EDIT_OTHER_POINTER] = "other pointer",
      [EDIT_OTHER_NUMBER] = "other number",
      [EDIT_LENGTH] = "other length",
      [EDIT_CONDITION] = "other condition",
      [EDIT_INITIALISER] = "other initialiser",
      [EDIT_EXTENSION] = "other extension",
      [EDIT_OTHER_OPERATION] = "other operation",
      [EDIT_LATE_FAULT] = "late fault",
      [EDIT_EARLY_END] = "early end of life",
      [EDIT_PROMISE_INSIDE] = "promise inside",
      [EDIT_PROMISE_TO_CALLER] = "promise to caller",
  };
  return names[edit];
}

bool is_edited(Writer *writer, Edit edit) {
  return writer->sites[edit]++ == writer->site && writer->edit == edit;
}

bool chance(Writer *writer, uint32_t percent) { return random_chance(&writer->random, percent); }

uint32_t below(Writer *writer, uint32_t bound) { return random_below(&writer->random, bound); }

void emit(Writer *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  LIST_PUSH(writer->arena, writer->lines, arena_vformat(writer->arena, format, arguments));
  va_end(arguments);
}

const char *compute(Writer *writer, const char *format, ...) {
  const char *name = arena_format(writer->arena, "%%v%u", writer->names++);
  va_list arguments;
  va_start(arguments, format);
  emit(writer, "%s = %s", name, arena_vformat(writer->arena, format, arguments));
  va_end(arguments);
  return name;
}

void swap_lines(Writer *writer, uint32_t first, uint32_t second) {
  for (uint32_t i = first; i < second; i++) {
    LIST_PUSH(writer->arena, writer->lines, writer->lines.items[first]);
    LIST_REMOVE(writer->lines, first);
  }
}

const char *joined_lines(Writer *writer) {
  size_t size = 1;
  LIST_EACH (line, writer->lines)
    size += strlen(*line) + 1;
  char *text = arena_alloc(writer->arena, size);
  char *end = text;
  LIST_EACH (line, writer->lines)
    end = stpcpy(stpcpy(end, *line), "\n");
  return text;
}
