/* Opens LVGL's two inner drawing loops, which are private to their file, to the benchmark.
 * It is compiled once for each level of optimisation, and LEVEL keeps the copies' names apart. */

#define JOINED(name, level) name##_##level
#define WITH(name, level) JOINED(name, level)
#define lv_memcpy WITH(lv_memcpy, LEVEL)
#define lv_color_fill WITH(lv_color_fill, LEVEL)

#include "draw/sw/lv_draw_sw_blend.c"
#include "misc/lv_color.c"
#include "misc/lv_mem.c"

/* The `Call` of src/lvgl.rs. With no source it is a fill. */
typedef struct {
    lv_color_t *to;
    const lv_color_t *source;
    const lv_opa_t *mask;
    lv_coord_t width, height, to_stride, source_stride;
    lv_color_t color;
    lv_opa_t opacity;
} call_t;

void WITH(lvgl_draw, LEVEL)(const call_t *call) {
    lv_area_t area = {0, 0, call->width - 1, call->height - 1};
    if (call->source) {
        map_normal(call->to, &area, call->to_stride, call->source, call->source_stride, call->opacity, call->mask,
                   call->source_stride);
    } else {
        fill_normal(call->to, &area, call->to_stride, call->color, call->opacity, NULL, 0);
    }
}
