// Lays values of any type out as scalars and bytes, and reads them back.
#include "oracle/memory/side.h"

uint64_t stored_size(Step *step, const Type *type) {
  if (type->kind == TYPE_MEMREF || (type_is_scalable(type) && type->kind != TYPE_VECTOR))
    step_unsupported(step, "a memref or an aggregate of scalable vectors in memory");
  uint64_t size = layout_store_size(memory_layout(step), type);
  return type_is_scalable(type) ? size * step_vscale(step) : size;
}

uint64_t memory_size_of(Step *step, const Type *type) {
  uint64_t size = layout_size(memory_layout(step), type);
  return type_is_scalable(type) ? size * step_vscale(step) : size;
}

// Where a part of a value lies.
typedef struct {
  Place place;
  uint64_t align;
  Claims claims;
} Slot;

static Slot slot_after(Slot slot, uint64_t bytes) {
  uint64_t both = slot.align | bytes;
  return (Slot){place_after(slot.place, bytes), both & -both, slot.claims};
}

static Lanes member_of(Step *step, Lanes value, uint64_t index) {
  uint32_t first = step_member_lane(step, value.type, index);
  uint32_t end =
      index + 1 < value.type->count ? step_member_lane(step, value.type, index + 1) : value.count;
  return (Lanes){type_member(value.type, index), end - first, value.lanes + first};
}

static bool is_aggregate(const Type *type) {
  return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

static uint32_t lane_width(Step *step, const Type *type) {
  return (uint32_t)layout_bit_size(memory_layout(step), type_scalar(type));
}

// LangRef, Vector Type: lanes are packed with no padding, as a bitcast to an integer packs them.
static bool is_bit_packed(Step *step, const Type *type) {
  return type->kind == TYPE_VECTOR && lane_width(step, type) % 8;
}

// `history` is that of an initialiser, or NULL for the step's own.
static void put(Step *step, Term *history, Slot slot, Write write) {
  write.claims = slot.claims;
  write.align = MAX(write.align, 1);
  write.taint =
      history
          ? (write.value.bits && write.value.bits->mentions & VARIABLE_UNIFORM ? TAINT_CONSTANT : 0)
          : step->run->operand_taints[0];
  if (history)
    *history = append_write(step_memory(step)->world, *history, write);
  else
    add_write(step, write);
}

static void write_blank(Step *step, Term *history, Slot slot, uint64_t size) {
  if (size)
    put(step, history, slot,
        (Write){.kind = WRITE_BLANK,
                .to = slot.place,
                .size = term_like(slot.place.offset, (int64_t)size)});
}

// LangRef, store: what the bits that fill up the last byte become is not specified. Here they
// depend on the width alone, and a counterexample must hold where they are zeros.
static Term with_spare_bits(Step *step, Term bits, uint32_t size) {
  World *world = step_memory(step)->world;
  if (bits->width == 8 * size || world->from_start)
    return term_zext(bits, 8 * size);
  Variable spare = {.width = 8 * size - bits->width, .name = "spare bits", .sampling = SAMPLE_RARE};
  Term filling = world_unknown(world, spare, term_word(step->terms, 32, bits->width), NULL, NULL);
  world_doubt(world, term_not(term_equals(filling, 0)),
              "it is not specified what a store leaves in the rest of a byte");
  return term_concat(filling, bits);
}

static void write_bit_packed(Step *step, Term *history, Slot slot, Lanes value) {
  Term bits = NULL;
  Term poison = NULL;
  for (uint32_t i = 0; i < value.count; i++) {
    bits = join_bytes(step, bits, value.lanes[i].bits);
    poison = join_bytes(step, poison, term_sext(value.lanes[i].poison, value.lanes[i].bits->width));
  }
  uint32_t size = (bits->width + 7) / 8;
  // The spare bits are poison with the lane beside them, as those of a scalar are with it.
  poison = term_sext(poison, 8 * size);
  for (uint32_t i = 0; i < size; i++) {
    uint32_t position = byte_position(step, i, 1, size);
    put(step, history, slot,
        (Write){.kind = WRITE_FILL,
                .to = slot_after(slot, i).place,
                .size = term_like(slot.place.offset, 1),
                .value = {term_extract(with_spare_bits(step, bits, size), position, 8),
                          term_extract(poison, position, 8)}});
  }
}

static void write_scalars(Step *step, Term *history, Slot slot, Lanes value) {
  uint32_t size = (lane_width(step, value.type) + 7) / 8;
  for (uint32_t i = 0; i < value.count; i++) {
    Slot part = slot_after(slot, (uint64_t)i * size);
    Lane lane = value.lanes[i];
    lane.bits = type_scalar(value.type)->kind == TYPE_INDEX
                    ? term_resize(lane.bits, 8 * size, true)
                    : with_spare_bits(step, lane.bits, size);
    put(step, history, slot,
        (Write){.kind = WRITE_SCALAR,
                .to = part.place,
                .align = part.align,
                .size = term_like(slot.place.offset, size),
                .value = lane});
  }
}

// LangRef, store: the padding of an aggregate is filled with undef.
static void write_slot(Step *step, Term *history, Slot slot, Lanes value) {
  if (!is_aggregate(value.type)) {
    (is_bit_packed(step, value.type) ? write_bit_packed : write_scalars)(step, history, slot,
                                                                         value);
    return;
  }
  uint64_t end = 0;
  for (uint64_t i = 0; value.count && i < value.type->count; i++) {
    uint64_t offset = layout_member_offset(memory_layout(step), value.type, i);
    write_blank(step, history, slot_after(slot, end), offset - end);
    write_slot(step, history, slot_after(slot, offset), member_of(step, value, i));
    end = offset + stored_size(step, type_member(value.type, i));
  }
  write_blank(step, history, slot_after(slot, end), stored_size(step, value.type) - end);
}

void write_value(Step *step, Place place, Lanes value, uint64_t align, Claims claims) {
  write_slot(step, NULL, (Slot){place, align, claims}, value);
}

// An initialiser may have more lanes than a value can, so it is taken apart first.
static void write_constant_slot(Step *step, Term *history, Slot slot, const Constant *constant) {
  const Type *type = constant->type;
  if (constant->kind == CONSTANT_ZERO)
    return;
  if (!is_aggregate(type)) {
    write_slot(step, history, slot, step_constant(step, constant));
    return;
  }
  if (constant->kind == CONSTANT_UNDEF) {
    write_blank(step, history, slot, stored_size(step, type));
    return;
  }
  uint64_t count = constant->kind == CONSTANT_COMPOSITE ? constant->count : type->count;
  for (uint64_t i = 0; i < count; i++)
    write_constant_slot(step, history,
                        slot_after(slot, layout_member_offset(memory_layout(step), type, i)),
                        constant_member(step->arena, constant, i));
}

// Padding in an initialiser is zero, as compilers emit it.
Term initial_contents(Object *global) {
  Step *step = &global->definer->step;
  World *world = step_memory(step)->world;
  if (global->contents)
    return global->contents;
  Term block = block_of_id(step->terms, global->id);
  Slot start = {{block, block, term_word(step->terms, world->width, 0)}, global->align};
  Term contents = world_key(world, HISTORY_BLANK);
  put(step, &contents, start,
      (Write){WRITE_FILL, start.place, .value = lane_of(term_word(step->terms, 8, 0))});
  write_constant_slot(step, &contents, start,
                      global->initialiser ? global->initialiser : global->first_value);
  return global->contents = contents;
}

static Read read_at(Step *step, Slot slot, uint32_t size) {
  return (Read){step, step_live(step), slot.place, size, slot.align, .claims = slot.claims};
}

static Lane read_now(const Read *read) {
  Loaded loaded = read_state(read, current_state(read->step));
  read->step->run->taint |= loaded.taint;
  return loaded.lane;
}

// LangRef, load: a value that does not fill its bytes must have been stored as the same type.
static Term has_other_spare_bits(Step *step, Term bits, uint32_t width) {
  if (bits->width <= width)
    return term_bool(bits->store, false);
  uint32_t spare = bits->width - width;
  Term expected = with_spare_bits(step, term_trunc(bits, width), bits->width / 8);
  return term_ne(term_extract(bits, width, spare), term_extract(expected, width, spare));
}

static void read_bit_packed(Step *step, Slot slot, Lanes value) {
  uint32_t width = lane_width(step, value.type);
  Read read = read_at(step, slot, (value.count * width + 7) / 8);
  Term bits = NULL;
  Term poison = NULL;
  for (uint32_t i = 0; i < read.size; i++) {
    Read part = byte_of(&read, i);
    Lane byte = read_now(&part);
    bits = join_bytes(step, bits, byte.bits);
    poison = join_bytes(step, poison, term_sext(byte.poison, 8));
  }
  Term is_spoilt = has_other_spare_bits(step, bits, value.count * width);
  for (uint32_t i = 0; i < value.count; i++) {
    uint32_t position = byte_position(step, i, 1, value.count) / 8 * width;
    Lane lane = {term_extract(bits, position, width), term_extract(poison, position, width), NULL};
    // Other spare bits spoil no more lanes than poison in their byte would, which they refine.
    bool meets_spare_bits = position + width + 8 > bits->width;
    lane.poison = meets_spare_bits ? term_or(any_poison(lane), is_spoilt) : any_poison(lane);
    value.lanes[i] = lane;
  }
}

static void read_scalars(Step *step, Slot slot, Lanes value) {
  const Type *scalar = type_scalar(value.type);
  uint32_t width = lane_width(step, scalar);
  uint32_t size = (width + 7) / 8;
  for (uint32_t i = 0; i < value.count; i++) {
    Read read = read_at(step, slot_after(slot, (uint64_t)i * size), size);
    read.pointer_type = scalar->kind == TYPE_POINTER ? scalar : NULL;
    Lane lane = read_now(&read);
    value.lanes[i] =
        (Lane){term_resize(lane.bits, step_width(step, scalar), true),
               term_or(lane.poison, has_other_spare_bits(step, lane.bits, width)), lane.block};
  }
}

static void read_slot(Step *step, Slot slot, Lanes value) {
  if (!is_aggregate(value.type)) {
    (is_bit_packed(step, value.type) ? read_bit_packed : read_scalars)(step, slot, value);
    return;
  }
  for (uint64_t i = 0; value.count && i < value.type->count; i++)
    read_slot(step, slot_after(slot, layout_member_offset(memory_layout(step), value.type, i)),
              member_of(step, value, i));
}

Lanes read_value(Step *step, Place place, const Type *type, uint64_t align, Claims claims) {
  Lanes value = step_new_lanes(step, type);
  read_slot(step, (Slot){place, align, claims}, value);
  return value;
}
