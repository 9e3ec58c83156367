#include "ui/canvas.h"

#include "bridge/thumbnail.h"
#include "ui/frame.h"
#include "ui/lane.h"

#include <glib/gi18n.h>
#include <libgimp/gimpui.h>
#include <math.h>

enum { MINIMUM_WIDTH = 400, MINIMUM_HEIGHT = 280, CHECK_SIZE = 8, GRIP_RADIUS = 9, KEY_STEP = 60 };
#define MOST_SCALE 32.0
#define SPLIT_KEY_STEP 0.05

/* What was asked of the lane, and what it drew. */
typedef struct {
    MdlViewport viewport;
    MdlScene *scene;
    gboolean with_source;
    cairo_surface_t *before, *after;
    GError *error;
} Frame;

struct _MdlCanvas {
    GtkDrawingArea parent;
    const MdlSnapshot *source;
    GimpColorConfig *colors;
    MdlLane *lane;
    MdlScene *scene;
    MdlViewport viewport;
    Frame shown; /* moved and stretched to the viewport until the next one comes */
    gboolean fitting, split, picking;
    double divide; /* as a share of the width */
    enum { DRAG_NONE, DRAG_PICTURE, DRAG_DIVIDE } drag;
    double grip_x, grip_y; /* from the picture's corner to the pointer */
};

G_DEFINE_TYPE(MdlCanvas, mdl_canvas, GTK_TYPE_DRAWING_AREA)

static void frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->scene, mdl_scene_unref);
    g_clear_pointer(&frame->before, cairo_surface_destroy);
    g_clear_pointer(&frame->after, cairo_surface_destroy);
    g_clear_error(&frame->error);
}

static void frame_free(void *frame)
{
    frame_clear(frame);
    g_free(frame);
}

static void draw_frame(void *task, void *data)
{
    Frame *frame = task;
    const MdlSnapshot *source = ((MdlCanvas *)data)->source;
    if (frame->with_source && !frame->before)
        frame->before = mdl_frame_draw(&frame->viewport, source, NULL, &frame->error);
    if (frame->scene && !frame->error)
        frame->after = mdl_frame_draw(&frame->viewport, source, frame->scene, &frame->error);
}

static void show_frame(void *task, void *data)
{
    MdlCanvas *canvas = data;
    frame_clear(&canvas->shown);
    canvas->shown = *(Frame *)task;
    *(Frame *)task = (Frame){0};
    gtk_widget_queue_draw(GTK_WIDGET(canvas));
    if (canvas->shown.scene || canvas->shown.error)
        g_signal_emit_by_name(canvas, "shown", canvas->shown.scene, canvas->shown.error);
}

static void request_frame(MdlCanvas *canvas)
{
    if (!canvas->lane || canvas->viewport.scale <= 0)
        return;
    Frame frame = {.viewport = canvas->viewport,
                   .scene = canvas->scene ? g_atomic_rc_box_acquire(canvas->scene) : NULL,
                   .with_source = canvas->split || canvas->picking || !canvas->scene};
    if (mdl_viewport_equal(&frame.viewport, &canvas->shown.viewport))
        frame.before = cairo_surface_reference(canvas->shown.before);
    mdl_lane_post(canvas->lane, g_memdup2(&frame, sizeof frame));
    gtk_widget_queue_draw(GTK_WIDGET(canvas));
}

static double fitting_scale(const MdlCanvas *canvas)
{
    GeglRectangle area = canvas->source->area;
    return MIN(MIN((double)canvas->viewport.width / area.width,
                   (double)canvas->viewport.height / area.height),
               MOST_SCALE);
}

/* Centres what fits, and leaves no gap beside what does not. */
static double settle(double corner, double length, int room)
{
    return length <= room ? floor((room - length) / 2) : round(CLAMP(corner, room - length, 0));
}

static void move_to(MdlCanvas *canvas, double x, double y)
{
    MdlViewport *viewport = &canvas->viewport;
    cairo_rectangle_t place = mdl_viewport_place(viewport, canvas->source);
    viewport->x = settle(x, place.width, viewport->width);
    viewport->y = settle(y, place.height, viewport->height);
    request_frame(canvas);
}

/* The point of the picture at (x, y) stays there. */
static void zoom_at(MdlCanvas *canvas, double scale, double x, double y)
{
    MdlViewport *viewport = &canvas->viewport;
    double fit = fitting_scale(canvas);
    scale = CLAMP(scale, MIN(fit, 1), MOST_SCALE);
    double ratio = viewport->scale > 0 ? scale / viewport->scale : 1;
    viewport->scale = scale;
    canvas->fitting = scale == fit;
    move_to(canvas, x + (viewport->x - x) * ratio, y + (viewport->y - y) * ratio);
    g_signal_emit_by_name(canvas, "zoomed", scale);
}

static void zoom(MdlCanvas *canvas, double scale)
{
    zoom_at(canvas, scale, canvas->viewport.width / 2.0, canvas->viewport.height / 2.0);
}

/* The next power of two in that direction. */
static double next_scale(const MdlCanvas *canvas, int direction)
{
    return exp2(direction * (floor(direction * log2(canvas->viewport.scale) + 0.1) + 1));
}

void mdl_canvas_zoom_in(MdlCanvas *canvas)
{
    zoom(canvas, next_scale(canvas, 1));
}

void mdl_canvas_zoom_out(MdlCanvas *canvas)
{
    zoom(canvas, next_scale(canvas, -1));
}

void mdl_canvas_zoom_to_fit(MdlCanvas *canvas)
{
    zoom(canvas, fitting_scale(canvas));
}

void mdl_canvas_zoom_to_pixels(MdlCanvas *canvas)
{
    zoom(canvas, 1);
}

static void follow_window(MdlCanvas *canvas)
{
    GtkWidget *widget = GTK_WIDGET(canvas);
    MdlViewport before = canvas->viewport, *viewport = &canvas->viewport;
    viewport->density = gtk_widget_get_scale_factor(widget);
    viewport->width = gtk_widget_get_allocated_width(widget) * viewport->density;
    viewport->height = gtk_widget_get_allocated_height(widget) * viewport->density;
    if (!mdl_viewport_equal(&before, viewport))
        zoom(canvas, canvas->fitting ? fitting_scale(canvas) : viewport->scale);
}

static void follow_monitor(MdlCanvas *canvas)
{
    canvas->viewport.space = gimp_widget_get_render_space(GTK_WIDGET(canvas), canvas->colors);
    request_frame(canvas);
}

static void paint_surface(const MdlCanvas *canvas, cairo_t *cairo, cairo_surface_t *surface,
                          double left, double right)
{
    const MdlViewport *now = &canvas->viewport, *then = &canvas->shown.viewport;
    if (!surface || left >= right)
        return;
    cairo_save(cairo);
    cairo_rectangle(cairo, left, 0, right - left, now->height);
    cairo_clip(cairo);
    cairo_translate(cairo, now->x, now->y);
    cairo_scale(cairo, now->scale / then->scale, now->scale / then->scale);
    cairo_set_source_surface(cairo, surface, -then->x, -then->y);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_FAST);
    cairo_paint(cairo);
    cairo_restore(cairo);
}

static void paint_checks(const MdlCanvas *canvas, cairo_t *cairo)
{
    const MdlViewport *viewport = &canvas->viewport;
    cairo_rectangle_t place = mdl_viewport_place(viewport, canvas->source);
    GeglColor *first = (GeglColor *)gimp_check_custom_color1();
    GeglColor *second = (GeglColor *)gimp_check_custom_color2();
    cairo_pattern_t *checks =
        gimp_cairo_checkerboard_create(cairo, CHECK_SIZE * viewport->density, first, second);
    cairo_set_source(cairo, checks);
    cairo_rectangle(cairo, MAX(place.x, 0), MAX(place.y, 0), MIN(place.width, viewport->width),
                    MIN(place.height, viewport->height));
    cairo_fill(cairo);
    cairo_pattern_destroy(checks);
}

static void paint_divide(const MdlViewport *viewport, cairo_t *cairo, double x)
{
    double unit = viewport->density, middle = viewport->height / 2.0;
    cairo_rectangle(cairo, x - unit, 0, 2 * unit, viewport->height);
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, x, middle, GRIP_RADIUS * unit, 0, 2 * G_PI);
    cairo_set_source_rgba(cairo, 0, 0, 0, 0.6);
    cairo_set_line_width(cairo, 2 * unit);
    cairo_stroke_preserve(cairo);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_fill(cairo);
}

static gboolean draw(GtkWidget *widget, cairo_t *cairo)
{
    const MdlCanvas *canvas = MDL_CANVAS(widget);
    const MdlViewport *viewport = &canvas->viewport;
    const Frame *shown = &canvas->shown;
    if (!shown->before && !shown->after)
        return FALSE;
    double divide = canvas->split ? round(canvas->divide * viewport->width) : 0;
    if (canvas->picking || !shown->after)
        divide = viewport->width;
    if (!shown->before)
        divide = 0;
    cairo_save(cairo);
    cairo_scale(cairo, 1.0 / viewport->density, 1.0 / viewport->density);
    paint_checks(canvas, cairo);
    paint_surface(canvas, cairo, shown->before, 0, divide);
    paint_surface(canvas, cairo, shown->after, divide, viewport->width);
    if (canvas->split && !canvas->picking && shown->before && shown->after)
        paint_divide(viewport, cairo, divide);
    cairo_restore(cairo);
    if (gtk_widget_has_visible_focus(widget))
        gtk_render_focus(gtk_widget_get_style_context(widget), cairo, 0, 0,
                         gtk_widget_get_allocated_width(widget),
                         gtk_widget_get_allocated_height(widget));
    return TRUE;
}

static gboolean is_on_divide(const MdlCanvas *canvas, double x)
{
    const MdlViewport *viewport = &canvas->viewport;
    return canvas->split &&
           fabs(x - canvas->divide * viewport->width) <= GRIP_RADIUS * viewport->density;
}

static void set_cursor(MdlCanvas *canvas, const char *name)
{
    GdkWindow *window = gtk_widget_get_window(GTK_WIDGET(canvas));
    g_autoptr(GdkCursor) cursor =
        name ? gdk_cursor_new_from_name(gdk_window_get_display(window), name) : NULL;
    gdk_window_set_cursor(window, cursor);
}

/* The mean of 3 by 3 pixels, which noise sways less than one. */
static void pick(MdlCanvas *canvas, double x, double y)
{
    const MdlViewport *viewport = &canvas->viewport;
    x = floor((x - viewport->x) / viewport->scale);
    y = floor((y - viewport->y) / viewport->scale);
    if (x < 0 || y < 0 || x >= canvas->source->area.width || y >= canvas->source->area.height)
        return;
    g_autofree uint8_t *rgba = mdl_thumbnail_new(canvas->source->members[0], NULL,
                                                 (MdlGrid){x - 1, y - 1, 3, 1, 1}, NULL, NULL);
    if (rgba && rgba[3])
        g_signal_emit_by_name(canvas, "picked", rgba);
}

static gboolean press(GtkWidget *widget, GdkEventButton *event)
{
    MdlCanvas *canvas = MDL_CANVAS(widget);
    double x = event->x * canvas->viewport.density, y = event->y * canvas->viewport.density;
    gtk_widget_grab_focus(widget);
    if (canvas->picking && event->button == GDK_BUTTON_PRIMARY) {
        pick(canvas, x, y);
    } else if (event->type == GDK_2BUTTON_PRESS) {
        canvas->drag = DRAG_NONE;
        zoom_at(canvas, canvas->fitting ? 1 : fitting_scale(canvas), x, y);
    } else {
        canvas->drag = is_on_divide(canvas, x) ? DRAG_DIVIDE : DRAG_PICTURE;
        canvas->grip_x = x - canvas->viewport.x;
        canvas->grip_y = y - canvas->viewport.y;
    }
    return TRUE;
}

static gboolean release(GtkWidget *widget, G_GNUC_UNUSED GdkEventButton *event)
{
    MDL_CANVAS(widget)->drag = DRAG_NONE;
    return TRUE;
}

static void move_divide(MdlCanvas *canvas, double divide)
{
    canvas->divide = CLAMP(divide, 0, 1);
    gtk_widget_queue_draw(GTK_WIDGET(canvas));
}

static gboolean move(GtkWidget *widget, GdkEventMotion *event)
{
    MdlCanvas *canvas = MDL_CANVAS(widget);
    double x = event->x * canvas->viewport.density, y = event->y * canvas->viewport.density;
    if (canvas->drag == DRAG_DIVIDE)
        move_divide(canvas, x / canvas->viewport.width);
    else if (canvas->drag == DRAG_PICTURE)
        move_to(canvas, x - canvas->grip_x, y - canvas->grip_y);
    else if (canvas->picking)
        set_cursor(canvas, "crosshair");
    else
        set_cursor(canvas, is_on_divide(canvas, x) ? "col-resize"
                           : canvas->fitting       ? NULL
                                                   : "grab");
    return TRUE;
}

static gboolean scroll(GtkWidget *widget, GdkEventScroll *event)
{
    MdlCanvas *canvas = MDL_CANVAS(widget);
    double down = event->direction == GDK_SCROLL_SMOOTH
                      ? event->delta_y
                      : (event->direction == GDK_SCROLL_DOWN) - (event->direction == GDK_SCROLL_UP);
    zoom_at(canvas, canvas->viewport.scale * exp2(-down / 3), event->x * canvas->viewport.density,
            event->y * canvas->viewport.density);
    return TRUE;
}

static gboolean press_key(GtkWidget *widget, GdkEventKey *event)
{
    MdlCanvas *canvas = MDL_CANVAS(widget);
    const MdlViewport *viewport = &canvas->viewport;
    guint key = event->keyval;
    int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up), step = KEY_STEP * viewport->density;
    if (right && (event->state & GDK_SHIFT_MASK))
        move_divide(canvas, canvas->divide + right * SPLIT_KEY_STEP);
    else if (right || down)
        move_to(canvas, viewport->x - right * step, viewport->y - down * step);
    else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
        mdl_canvas_zoom_in(canvas);
    else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
        mdl_canvas_zoom_out(canvas);
    else if (key == GDK_KEY_0)
        mdl_canvas_zoom_to_fit(canvas);
    else if (key == GDK_KEY_1)
        mdl_canvas_zoom_to_pixels(canvas);
    else if (key == GDK_KEY_Escape && canvas->picking)
        g_signal_emit_by_name(canvas, "picked", NULL);
    else
        return FALSE;
    return TRUE;
}

static void dispose(GObject *object)
{
    MdlCanvas *canvas = MDL_CANVAS(object);
    g_clear_pointer(&canvas->lane, mdl_lane_free);
    g_clear_pointer(&canvas->scene, mdl_scene_unref);
    g_clear_object(&canvas->colors);
    frame_clear(&canvas->shown);
    G_OBJECT_CLASS(mdl_canvas_parent_class)->dispose(object);
}

static void mdl_canvas_class_init(MdlCanvasClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    widget->draw = draw;
    widget->button_press_event = press;
    widget->button_release_event = release;
    widget->motion_notify_event = move;
    widget->scroll_event = scroll;
    widget->key_press_event = press_key;
    GType type = G_TYPE_FROM_CLASS(class);
    g_signal_new("shown", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_POINTER, G_TYPE_POINTER);
    g_signal_new("zoomed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_DOUBLE);
    g_signal_new("picked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
}

static void mdl_canvas_init(MdlCanvas *canvas)
{
    GtkWidget *widget = GTK_WIDGET(canvas);
    canvas->fitting = TRUE;
    canvas->divide = 0.5;
    canvas->colors = gimp_get_color_configuration();
    canvas->lane = mdl_lane_new(draw_frame, show_frame, frame_free, canvas);
    gtk_widget_set_size_request(widget, MINIMUM_WIDTH, MINIMUM_HEIGHT);
    gtk_widget_set_can_focus(widget, TRUE);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                      GDK_POINTER_MOTION_MASK | GDK_SCROLL_MASK |
                                      GDK_SMOOTH_SCROLL_MASK | GDK_KEY_PRESS_MASK);
    atk_object_set_name(gtk_widget_get_accessible(widget), _("Preview"));
    g_signal_connect_after(canvas, "size-allocate", G_CALLBACK(follow_window), NULL);
    g_signal_connect(canvas, "notify::scale-factor", G_CALLBACK(follow_window), NULL);
    g_signal_connect(canvas, "map", G_CALLBACK(follow_monitor), NULL);
    gimp_widget_track_monitor(widget, G_CALLBACK(follow_monitor), NULL, NULL);
}

GtkWidget *mdl_canvas_new(const MdlSnapshot *source)
{
    MdlCanvas *canvas = g_object_new(mdl_canvas_get_type(), NULL);
    canvas->source = source;
    return GTK_WIDGET(canvas);
}

void mdl_canvas_set_scene(MdlCanvas *canvas, MdlScene *scene)
{
    g_clear_pointer(&canvas->scene, mdl_scene_unref);
    canvas->scene = g_atomic_rc_box_acquire(scene);
    request_frame(canvas);
}

void mdl_canvas_set_split(MdlCanvas *canvas, gboolean split)
{
    canvas->split = split;
    request_frame(canvas);
}

void mdl_canvas_set_picking(MdlCanvas *canvas, gboolean picking)
{
    canvas->picking = picking;
    set_cursor(canvas, picking ? "crosshair" : NULL);
    if (picking)
        gtk_widget_grab_focus(GTK_WIDGET(canvas));
    request_frame(canvas);
}
