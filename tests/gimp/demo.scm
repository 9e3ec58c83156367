; Partitions the picture in the file `input` at the default settings, and exports it to `output`.
(let* ((image (car (gimp-file-load RUN-NONINTERACTIVE input)))
       (upright (gimp-image-policy-rotate image FALSE))
       (source (car (gimp-image-merge-visible-layers image CLIP-TO-IMAGE)))
       (result (plug-in-mdl-partition #:run-mode RUN-NONINTERACTIVE
                                      #:image image
                                      #:drawables (vector source))))
  (gimp-image-remove-layer image source)
  (gimp-file-save RUN-NONINTERACTIVE image output)
  (display (string-append "Wrote " output ": " (number->string (cadr result)) " regions, on "
                          (caddr result) "\n"))
  (gimp-image-delete image))
