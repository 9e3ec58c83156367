#include "gimp/stage.h"

#include "gimp/failure.h"

typedef struct {
    GimpLayer *layer;
    char *name;
    MdlPlace place;
    GimpItem *anchor;
} Waiting;

struct MdlStage {
    GimpImage *image;
    GArray *layers; /* of Waiting, in the order of insertion */
    guint inserted; /* how many of them are no longer the stage's */
    GString *paths; /* SVG elements */
    GHashTable *path_names;
    int height;
};

MdlStage *mdl_stage_new(GimpImage *image)
{
    MdlStage *stage = g_new(MdlStage, 1);
    *stage = (MdlStage){.image = image,
                        .layers = g_array_new(FALSE, FALSE, sizeof(Waiting)),
                        .paths = g_string_new(NULL),
                        .path_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return stage;
}

static Waiting *waiting_at(const MdlStage *stage, guint index)
{
    return &g_array_index(stage->layers, Waiting, index);
}

void mdl_stage_free(MdlStage *stage)
{
    for (guint i = 0; i < stage->layers->len; i++) {
        if (i >= stage->inserted)
            gimp_item_delete(GIMP_ITEM(waiting_at(stage, i)->layer));
        g_free(waiting_at(stage, i)->name);
    }
    g_array_unref(stage->layers);
    g_string_free(stage->paths, TRUE);
    g_hash_table_unref(stage->path_names);
    g_free(stage);
}

static GimpLayer *keep(MdlStage *stage, GimpLayer *layer, const char *name, MdlPlace place,
                       GimpItem *anchor, GError **error)
{
    if (layer)
        g_array_append_vals(stage->layers, &(Waiting){layer, g_strdup(name), place, anchor}, 1);
    else
        mdl_gimp_failed(error);
    return layer;
}

GimpLayer *mdl_stage_add_layer(MdlStage *stage, const char *name, GeglRectangle area,
                               gboolean alpha, MdlPlace place, GimpItem *anchor, GError **error)
{
    static const GimpImageType types[][2] = {
        [GIMP_RGB] = {GIMP_RGB_IMAGE, GIMP_RGBA_IMAGE},
        [GIMP_GRAY] = {GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE},
        [GIMP_INDEXED] = {GIMP_INDEXED_IMAGE, GIMP_INDEXEDA_IMAGE},
    };
    GimpLayer *layer = gimp_layer_new(stage->image, name, area.width, area.height,
                                      types[gimp_image_get_base_type(stage->image)][alpha ? 1 : 0],
                                      100, gimp_image_get_default_new_layer_mode(stage->image));
    if (layer)
        gimp_layer_set_offsets(layer, area.x, area.y);
    return keep(stage, layer, name, place, anchor, error);
}

GimpLayer *mdl_stage_add_group(MdlStage *stage, const char *name, GimpItem *below, GError **error)
{
    return keep(stage, GIMP_LAYER(gimp_group_layer_new(stage->image, name)), name, MDL_PLACE_ABOVE,
                below, error);
}

static gboolean names_layer(const MdlStage *stage, const char *name)
{
    return gimp_image_get_layer_by_name(stage->image, name) != NULL;
}

static gboolean names_path(const MdlStage *stage, const char *name)
{
    return g_hash_table_contains(stage->path_names, name) ||
           gimp_image_get_path_by_name(stage->image, name);
}

/* GIMP would read "#000000" as a number, and call the second of that name "#000001". */
static char *unused_name(const MdlStage *stage, const char *wanted,
                         gboolean (*is_taken)(const MdlStage *, const char *))
{
    char *name = g_strdup(wanted);
    for (int number = 2; is_taken(stage, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s (%d)", wanted, number);
    }
    return name;
}

void mdl_stage_add_path(MdlStage *stage, const char *name, GeglRectangle area, const char *data)
{
    char *unused = unused_name(stage, name, names_path);
    g_hash_table_add(stage->path_names, unused);
    g_autofree char *id = g_markup_escape_text(unused, -1);
    g_string_append_printf(stage->paths, "<path id='%s' transform='translate(%d %d)' d='%s'/>", id,
                           area.x, area.y, data);
}

void mdl_stage_need_height(MdlStage *stage, int height)
{
    stage->height = MAX(stage->height, height);
}

/* A mask's result goes above the mask's layer, and a channel's on top. */
static gboolean insert_layer(const MdlStage *stage, const Waiting *waiting)
{
    g_autofree char *name = unused_name(stage, waiting->name, names_layer);
    gimp_item_set_name(GIMP_ITEM(waiting->layer), name);
    GimpItem *anchor = waiting->anchor;
    if (waiting->place == MDL_PLACE_INSIDE)
        return gimp_image_insert_layer(stage->image, waiting->layer, GIMP_LAYER(anchor), 0);
    if (GIMP_IS_LAYER_MASK(anchor))
        anchor = GIMP_ITEM(gimp_layer_from_mask(GIMP_LAYER_MASK(anchor)));
    if (!GIMP_IS_LAYER(anchor))
        return gimp_image_insert_layer(stage->image, waiting->layer, NULL, 0);
    return gimp_image_insert_layer(stage->image, waiting->layer,
                                   GIMP_LAYER(gimp_item_get_parent(anchor)),
                                   gimp_image_get_item_position(stage->image, anchor));
}

static gboolean insert_layers(MdlStage *stage)
{
    for (; stage->inserted < stage->layers->len; stage->inserted++)
        if (!insert_layer(stage, waiting_at(stage, stage->inserted)))
            return FALSE;
    return TRUE;
}

/* One call for all strokes is five times as fast as a call for each. */
static gboolean import_paths(const MdlStage *stage, GimpPath ***paths)
{
    if (stage->paths->len == 0)
        return TRUE;
    g_autofree char *svg = g_strconcat("<svg>", stage->paths->str, "</svg>", NULL);
    gimp_image_freeze_paths(stage->image);
    gboolean imported =
        gimp_image_import_paths_from_string(stage->image, svg, -1, FALSE, FALSE, paths);
    gimp_image_thaw_paths(stage->image);
    return imported;
}

gboolean mdl_stage_commit(MdlStage *stage, GimpLayer **selected, GimpPath ***paths, GError **error)
{
    GimpImage *image = stage->image;
    gimp_image_undo_group_start(image);
    gboolean done = (insert_layers(stage) && import_paths(stage, paths)) || mdl_gimp_failed(error);
    if (done && stage->height > gimp_image_get_height(image))
        gimp_image_resize(image, gimp_image_get_width(image), stage->height, 0, 0);
    if (done)
        gimp_image_set_selected_layers(image, (const GimpLayer **)selected);
    for (guint i = stage->inserted; !done && i > 0; i--)
        gimp_image_remove_layer(image, waiting_at(stage, i - 1)->layer);
    gimp_image_undo_group_end(image);
    return done;
}
