; Runs MDL Partition on every picture in a folder.

; Returns #f if `thunk` ends normally, and otherwise the error's message.
(define (mdl-error-of thunk)
  (let* ((outer-hook *error-hook*)
         (message (call/cc (lambda (escape)
                             (set! *error-hook* (lambda (text . details) (escape text)))
                             (thunk)
                             #f))))
    (set! *error-hook* outer-hook)
    message))

(define (mdl-keep wanted? items)
  (cond ((null? items) '())
        ((wanted? (car items)) (cons (car items) (mdl-keep wanted? (cdr items))))
        (else (mdl-keep wanted? (cdr items)))))

(define (mdl-sort names)
  (define (merge a b)
    (cond ((null? a) b)
          ((null? b) a)
          ((string<? (car b) (car a)) (cons (car b) (merge a (cdr b))))
          (else (cons (car a) (merge (cdr a) b)))))
  (let split ((rest names) (a '()) (b '()))
    (cond ((pair? rest) (split (cdr rest) b (cons (car rest) a)))
          ((null? a) b)
          (else (merge (mdl-sort a) (mdl-sort b))))))

(define (mdl-path folder name)
  (string-append folder DIR-SEPARATOR name))

(define (mdl-folder? path)
  (file-exists? (mdl-path path ".")))

; The names of the folder's files, in order, without the hidden ones.
(define (mdl-files-in folder)
  (let ((stream (or (dir-open-stream folder) (error (string-append "Cannot read " folder)))))
    (let next ((name (dir-read-entry stream)) (names '()))
      (cond ((eof-object? name) (dir-close-stream stream) (mdl-sort names))
            ((or (char=? (string-ref name 0) #\.) (mdl-folder? (mdl-path folder name)))
             (next (dir-read-entry stream) names))
            (else (next (dir-read-entry stream) (cons name names)))))))

; The outputs that the plug-in writes itself: their word, their file's ending and their argument.
(define mdl-own-formats
  '(("svg" ".svg" "#:svg-file") ("sheet" "-sheet.svg" "#:sheet-file") ("csv" ".csv" "#:csv-file")))

(define mdl-labels-ending "-labels.tif")

(define (mdl-ending format)
  (let ((own (assoc format mdl-own-formats)))
    (if own (cadr own) (string-append "." format))))

(define (mdl-parse-formats text)
  (let* ((spaced (map (lambda (c) (if (memv c '(#\, #\.)) #\space (char-downcase c)))
                      (string->list text)))
         (words (mdl-keep (lambda (word) (> (string-length word) 0))
                          (strbreakup (list->string spaced) " "))))
    (if (null? words) (error "Name at least one format, such as png or svg") words)))

(define (mdl-read text)
  (read (open-input-string (string-append text " "))))

; Without its ending, the path of a picture's outputs. No file is ever replaced, so a.jpg and a.png
; give a.svg and a-png.svg, and then a-png-2.svg.
(define (mdl-free-stem folder name endings)
  (let* ((parts (reverse (strbreakup name ".")))
         (stem (if (null? (cdr parts)) name (unbreakupstr (reverse (cdr parts)) ".")))
         (long (if (null? (cdr parts)) name (string-append stem "-" (car parts)))))
    (let try ((candidate stem) (number 1))
      (let ((path (mdl-path folder candidate)))
        (if (null? (mdl-keep (lambda (ending) (file-exists? (string-append path ending))) endings))
            path
            (try (if (= number 1) long (string-append long "-" (number->string number)))
                 (+ number 1)))))))

(define (mdl-call run-mode image layer settings)
  (eval `(plug-in-mdl-partition #:run-mode ,run-mode #:image ,image #:drawables ,(vector layer)
                                ,@settings)))

(define (mdl-file-arguments formats stem)
  (apply append (map (lambda (own) (list (mdl-read (caddr own)) (string-append stem (cadr own))))
                     (mdl-keep (lambda (own) (member (car own) formats)) mdl-own-formats))))

; Calls `use` with the label map among the plug-in's `values`, if there is one, and then closes it.
(define (mdl-with-labels values use)
  (let ((labels (list-ref values 8)))
    (if (> labels 0)
        (let ((message (mdl-error-of (lambda () (use labels)))))
          (gimp-image-delete labels)
          (if message (error message))))))

(define (mdl-convert image stem formats run-mode settings)
  (gimp-image-undo-disable image)
  ; File > Open turns a camera's picture upright, but gimp-file-load does not.
  (gimp-image-policy-rotate image FALSE)
  (gimp-selection-none image)
  ; An indexed picture could show the result only in its old colours.
  (if (= (car (gimp-image-get-base-type image)) INDEXED) (gimp-image-convert-rgb image))
  (let* ((source (car (gimp-image-merge-visible-layers image CLIP-TO-IMAGE)))
         (values (mdl-call run-mode image source
                           (append settings (mdl-file-arguments formats stem)))))
    (mdl-with-labels values (lambda (labels)
                              (gimp-file-save RUN-NONINTERACTIVE labels
                                              (string-append stem mdl-labels-ending))))
    (gimp-image-remove-layer image source)
    (for-each (lambda (format)
                (gimp-file-save RUN-NONINTERACTIVE image (string-append stem (mdl-ending format))))
              (mdl-keep (lambda (format) (not (assoc format mdl-own-formats))) formats))))

; Returns #f, or why the picture failed. Then it leaves none of its outputs.
(define (mdl-convert-file input output name formats run-mode settings)
  (let* ((endings (cons mdl-labels-ending (map mdl-ending formats)))
         (stem (mdl-free-stem output name endings))
         (image #f)
         (message (mdl-error-of
                   (lambda ()
                     (set! image (car (gimp-file-load RUN-NONINTERACTIVE (mdl-path input name))))
                     (mdl-convert image stem formats run-mode settings)))))
    (if image (gimp-image-delete image))
    (if message
        (for-each (lambda (ending) (file-delete (string-append stem ending))) endings))
    message))

; A file name among the settings would be overwritten by each picture in turn.
(define (mdl-parse-settings text)
  (let ((settings (mdl-read (string-append "(" text ")"))))
    (if (not (list? settings))
        (error "The settings have an unclosed quote or bracket"))
    (for-each (lambda (own)
                (if (pair? (cdr (strbreakup (string-append " " text " ") (caddr own))))
                    (error (string-append "Add " (car own) " to the formats, in place of "
                                          (caddr own)))))
              mdl-own-formats)
    settings))

(define (script-fu-mdl-partition-folder input output formats settings . use-last)
  (if (not (mdl-folder? input))
      (error (string-append "There is no folder " input)))
  (let ((formats (mdl-parse-formats formats))
        (settings (mdl-parse-settings settings))
        (run-mode (if (and (pair? use-last) (memv (car use-last) (list TRUE #t)))
                      RUN-WITH-LAST-VALS
                      RUN-NONINTERACTIVE))
        (names (mdl-files-in input))
        (failures '()))
    (if (not (or (mdl-folder? output) (dir-make output 493))) ; rwxr-xr-x
        (error (string-append "Cannot make the folder " output)))
    (for-each (lambda (name)
                (let ((message (mdl-convert-file input output name formats run-mode settings)))
                  (if message (set! failures (cons (string-append name ": " message) failures)))))
              names)
    (if (pair? failures)
        (error (string-append (number->string (length failures)) " of "
                              (number->string (length names)) " files failed:\n"
                              (unbreakupstr (reverse failures) "\n"))))))

(script-fu-register-procedure "script-fu-mdl-partition-folder"
  "MDL Partition a _Folder..."
  "Partitions every picture in a folder, and writes images, SVG or both. It replaces no file."
  "The MDL Partition authors"
  "2027"
  SF-DIRNAME "_Pictures" ""
  SF-DIRNAME "Res_ults" ""
  SF-STRING "_Formats (png, svg, sheet, csv, xcf...)" "png svg"
  SF-STRING "Se_ttings" "#:mode \"poster\" #:colors 8"
  SF-TOGGLE "Use the settings that the _dialog last had" FALSE)

(script-fu-menu-register "script-fu-mdl-partition-folder" "<Image>/Filters/Artistic")
