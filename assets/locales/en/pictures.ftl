# Pictures that players attach to their answers.

form-answer-picture = A picture, if you like (up to 8 MB)
not-a-picture = That file isn't a picture I can show. Use PNG, JPEG, GIF or WebP. A screenshot of it will do.
picture-too-large = That picture is over 8 MB. Pick a smaller one, or take a screenshot of it.
picture-too-many-pixels = That picture has more pixels or frames than I can handle. Pick a smaller one, or take a screenshot of it.
