#include "cli/steps/conventions.h"

#include "oracle/support/text.h"

static const char FAST[] = "fastcc ";

typedef struct {
  const Entity *symbol;
  const char *convention; // NULL unless this defines or calls the symbol with `fastcc`
} Mention;
typedef LIST(Mention) Mentions;

static Mentions mentions_in(Arena *arena, const Listing *listing, const char *at) {
  Mentions mentions = {0};
  const char *end = strchr(at, '\0');
  for (const char *convention = NULL, *next; at < end; at = next) {
    bool has_sigil = *at == '@' || *at == '%' || *at == '!';
    next = MAX(skip_name(at + has_sigil, end), at + 1);
    const Entity *symbol = *at == '@' ? listing_symbol(arena, listing, at + 1, next) : NULL;
    if (symbol)
      LIST_PUSH(arena, mentions, ((Mention){symbol, *next == '(' ? convention : NULL}));
    if (*at == '\n' || *at == '@')
      convention = NULL;
    else if (strncmp(at, FAST, strlen(FAST)) == 0)
      convention = at;
  }
  return mentions;
}

const Listing *without_private_conventions(Arena *arena, const Listing *listing) {
  Arena scratch = {0};
  const char *at = listing_text(&scratch, listing);
  // Such a call needs its caller's convention to be its callee's.
  Mentions mentions = strstr(at, "musttail") ? (Mentions){0} : mentions_in(&scratch, listing, at);
  Map kept = {0};
  LIST_EACH (mention, mentions)
    if (!mention->convention || !entity_is_local(mention->symbol))
      map_put_name(&scratch, &kept, mention->symbol->name, mention);
  Text text;
  FILE *out = text_begin(&text);
  LIST_EACH (mention, mentions)
    if (!map_get_name(&kept, mention->symbol->name)) {
      fwrite(at, 1, (size_t)(mention->convention - at), out);
      at = mention->convention + strlen(FAST);
    }
  fputs(at, out);
  arena_free(&scratch);
  const char *plain = text_finish(&text, arena);
  return listing_of(arena, plain, strchr(plain, '\0'));
}
