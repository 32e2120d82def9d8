# Pictures that players attach to their answers.

form-answer-picture = A picture, if you like
not-a-picture = That file isn't a picture I can show as it is meant. I take JPEG, PNG, GIF, WebP and AVIF, but not HEIC or HDR. Post it in the game's thread instead, and tap **Done** if the card is yours.
picture-is-recording = Sound and video can't go in this form. Post it in the game's thread instead, and tap **Done** if the card is yours.
picture-too-large = That picture is over { $most } MB. Pick a smaller one, or take a screenshot of it.
picture-too-many-pixels = That picture is too large for me. I take up to 50 megapixels as JPEG (20 for some progressive ones), 25 as PNG or GIF and 12 as WebP or AVIF, and 65,000 pixels a side. A screenshot of it will do.
picture-too-many-frames = That animation is too large for me. I take up to 500 frames of up to 2 megapixels, and 200 megapixels in all. Post it in the game's thread instead, and tap **Done** if the card is yours.
