// linalg.pack and unpack on tensors, after LinalgRelayoutOps.td.
#include "oracle/dialects/linalg/tables.h"
#include "oracle/tensor/backing.h"
#include "oracle/tensor/view.h"

enum { OUTER_ORDER, TILED_DIMENSIONS, TILES };

// For each dimension of the plain tensor, its two in the packed one.
typedef struct {
  uint32_t outer, inner;
  Term tile; // NULL if it is not tiled
} Split;

static Split *splits_of(Step *step, uint32_t rank) {
  if (!step->instr->results.count || step->operands[0].type->kind != TYPE_TENSOR)
    step_unsupported(step, "%s on memrefs", step->instr->op->name);
  Field order = instr_field(step->instr, OUTER_ORDER),
        tiled = instr_field(step->instr, TILED_DIMENSIONS);
  uint32_t next =
      step->instr->operands.count - field_dynamic_count(instr_field(step->instr, TILES));
  Index tiles = field_with_operands(step, TILES, &next);
  Split *splits = ARENA_ARRAY(step->arena, Split, rank);
  for (uint32_t i = 0; i < rank; i++)
    splits[order.count ? (uint32_t)order.items[i] : i].outer = i;
  for (uint32_t i = 0; i < tiled.count; i++) {
    splits[tiled.items[i]].inner = rank + i;
    splits[tiled.items[i]].tile = tiles.items[i];
  }
  return splits;
}

// There are just enough tiles, and they are whole unless they `may_be_ragged`.
static Term misfit(Step *step, const Split *splits, Index plain, Index packed, bool may_be_ragged) {
  Term bad = term_bool(step->terms, false);
  for (uint32_t i = 0; i < plain.count; i++) {
    Term count = plain.items[i], tile = splits[i].tile;
    if (tile) {
      Term is_ragged = term_not(term_equals(term_urem(count, tile), 0));
      bad = term_or(bad, term_or(term_sle(tile, term_like(tile, 0)),
                                 term_ne(tile, packed.items[splits[i].inner])));
      bad = may_be_ragged ? bad : term_or(bad, is_ragged);
      count = term_add(term_udiv(count, tile), term_zext(is_ragged, count->width));
    }
    bad = term_or(bad, term_ne(count, packed.items[splits[i].outer]));
  }
  return tensor_misfit(step, bad, "tiles that do not fit the sizes");
}

static void pack(Step *step) {
  Index plain = shaped_sizes(step, step->operands[0]),
        packed = shaped_sizes(step, step->operands[1]);
  const Split *splits = splits_of(step, plain.count);
  bool pads =
      step->instr->operands.count > 2 + field_dynamic_count(instr_field(step->instr, TILES));
  Index position = tensor_position(step, packed.count), at = index_new(step, plain.count);
  Term inside = term_bool(step->terms, true);
  for (uint32_t i = 0; i < plain.count; i++) {
    at.items[i] = position.items[splits[i].outer];
    if (splits[i].tile) {
      at.items[i] = index_tidy(
          term_add(term_mul(at.items[i], splits[i].tile), position.items[splits[i].inner]));
      inside = term_and(inside, term_ult(at.items[i], plain.items[i]));
    }
  }
  Lane element = tensor_at(step, step->operands[0], at);
  if (pads)
    element = lane_select(inside, element, step->operands[2].lanes[0]);
  tensor_give(step, 0, packed, element, misfit(step, splits, plain, packed, pads));
  backing_update(step, step->operands[1], step->results[0]);
}

static void unpack(Step *step) {
  Index packed = shaped_sizes(step, step->operands[0]),
        plain = shaped_sizes(step, step->operands[1]);
  const Split *splits = splits_of(step, plain.count);
  Index position = tensor_position(step, plain.count), at = index_new(step, packed.count);
  for (uint32_t i = 0; i < plain.count; i++) {
    Term tile = splits[i].tile;
    at.items[splits[i].outer] = tile ? term_udiv(position.items[i], tile) : position.items[i];
    if (tile)
      at.items[splits[i].inner] = term_urem(position.items[i], tile);
  }
  tensor_give(step, 0, plain, tensor_at(step, step->operands[0], at),
              misfit(step, splits, plain, packed, true));
  backing_update(step, step->operands[1], step->results[0]);
}

#define PACKING_FIELDS "outer_dims_perm inner_dims_pos static_inner_tiles"

static const OpInfo rows[] = {
    FIELDS_ROW("linalg.pack", pack, PACKING_FIELDS, 0, ),
    FIELDS_ROW("linalg.unpack", unpack, PACKING_FIELDS, 0, ),
};
const OpTable linalg_packing_table = OP_TABLE(rows);
