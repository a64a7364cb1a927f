#include "oracle/support/text.h"

#include <stdlib.h>

FILE *text_begin(Text *text) {
  *text = (Text){0};
  text->stream = open_memstream(&text->bytes, &text->size);
  if (!text->stream) {
    perror("foldcheck");
    abort();
  }
  return text->stream;
}

char *text_finish(Text *text, Arena *arena) {
  fclose(text->stream);
  char *copy = arena_text(arena, text->bytes, text->size);
  free(text->bytes);
  return copy;
}
