#include "oracle/ir/initialiser.h"

#include "oracle/support/limits.h"
#include "oracle/support/list.h"

// A stretch of bytes that one constant fills.
typedef struct {
  uint64_t start, end;
  const Constant *constant;
} Piece;

typedef struct {
  Arena *arena;
  const Layout *layout;
  LIST(Piece) pieces; // in order, with no gaps
  uint64_t end;
} Image;

static void extend(Image *image, uint64_t end, const Constant *constant) {
  if (end <= image->end)
    return;
  LIST_PUSH(image->arena, image->pieces, (Piece){image->end, end, constant});
  image->end = end;
}

static void pad(Image *image, uint64_t end) {
  if (end > image->end)
    extend(image, end, constant_undef(image->arena, type_int(8)));
}

// Lanes that are not whole bytes share them.
static bool has_separate_members(const Layout *layout, const Constant *constant) {
  const Type *type = constant->type;
  if (constant->kind != CONSTANT_COMPOSITE && constant->kind != CONSTANT_SPLAT)
    return false;
  if (constant->kind == CONSTANT_SPLAT && type->count > LIMIT_LANES)
    return false;
  return type->kind != TYPE_VECTOR || layout_bit_size(layout, type->element) % 8 == 0;
}

static void lay_out(Image *image, const Constant *constant) {
  const Layout *layout = image->layout;
  const Type *type = constant->type;
  uint64_t start = image->end, end = start + layout_store_size(layout, type);
  if (!has_separate_members(layout, constant)) {
    extend(image, end, constant);
    return;
  }
  bool lists_all = constant->kind == CONSTANT_SPLAT || type->kind == TYPE_STRUCT;
  uint64_t count = lists_all ? type->count : constant->count;
  for (uint64_t i = 0; i <= count && i < type->count; i++) {
    if (type->kind != TYPE_VECTOR)
      pad(image, start + layout_member_offset(layout, type, i));
    if (i < count)
      lay_out(image, constant_member(image->arena, constant, i));
    else
      extend(image, end, constant_zero(image->arena, type));
  }
  pad(image, end);
}

static Image image_of(Arena *arena, const Layout *layout, const Constant *constant) {
  Image image = {arena, layout};
  lay_out(&image, constant);
  pad(&image, layout_size(layout, constant->type));
  return image;
}

static bool has_bytes(const Constant *constant) {
  return constant->kind == CONSTANT_ZERO ||
         (constant->kind == CONSTANT_BITS && constant->bits.width % 8 == 0);
}

static uint8_t byte_at(const Layout *layout, const Piece *piece, uint64_t offset) {
  if (piece->constant->kind == CONSTANT_ZERO)
    return 0;
  uint64_t index = layout_is_big_endian(layout) ? piece->end - 1 - offset : offset - piece->start;
  if (index >= piece->constant->bits.width / 8)
    return 0;
  return (uint8_t)(bits_words(&piece->constant->bits)[index / 8] >> index % 8 * 8);
}

static bool is_same_address(const Constant *source, const Constant *target) {
  return strcmp(source->symbol, target->symbol) == 0 && source->offset == target->offset &&
         (source->inbounds || !target->inbounds || !target->offset) &&
         constant_keeps_range(source, target);
}

// Of the bytes that the two pieces share.
static bool find_difference(const Image *image, const Piece *from, const Piece *to,
                            Difference *found) {
  const Constant *source = from->constant, *target = to->constant;
  *found = (Difference){MAX(from->start, to->start), source, target};
  if (source->kind == CONSTANT_POISON ||
      (source->kind == CONSTANT_UNDEF && !constant_contains(target, CONSTANT_POISON)) ||
      (source->kind == CONSTANT_ZERO && target->kind == CONSTANT_ZERO))
    return false;
  if (has_bytes(source) && has_bytes(target)) {
    found->is_certain = true;
    for (; found->offset < MIN(from->end, to->end); found->offset++)
      if (byte_at(image->layout, from, found->offset) != byte_at(image->layout, to, found->offset))
        return true;
    return false;
  }
  bool coincide = from->start == to->start && from->end == to->end;
  if (source->kind == CONSTANT_ADDRESS && target->kind == CONSTANT_ADDRESS) {
    found->target = coincide ? target : constant_undef(image->arena, target->type);
    return !coincide || !is_same_address(source, target);
  }
  bool are_alike = coincide && source->type == target->type;
  found->is_certain = target->kind == CONSTANT_POISON || target->kind == CONSTANT_UNDEF ||
                      (are_alike && source->kind == CONSTANT_BITS && target->kind == CONSTANT_BITS);
  return !are_alike || !constant_equal(image->arena, source, target);
}

bool initialiser_compare(Arena *arena, const Layout *layout, const Constant *source,
                         const Constant *target,
                         bool (*is_excused)(void *context, const Difference *difference),
                         void *context) {
  if (constant_equal(arena, source, target))
    return true;
  Image from = image_of(arena, layout, source), to = image_of(arena, layout, target);
  for (uint32_t i = 0, j = 0; i < from.pieces.count && j < to.pieces.count;) {
    const Piece *a = &from.pieces.items[i], *b = &to.pieces.items[j];
    Difference difference;
    if (find_difference(&from, a, b, &difference) &&
        !(is_excused && is_excused(context, &difference)))
      return false;
    i += a->end <= b->end;
    j += b->end <= a->end;
  }
  return true;
}

bool initialiser_refines(Arena *arena, const Layout *layout, const Constant *source,
                         const Constant *target) {
  return layout_size(layout, source->type) == layout_size(layout, target->type) &&
         initialiser_compare(arena, layout, source, target, NULL, NULL);
}
