# Put the tarball of `npm pack` beside this file. The base image has git.
FROM node:24
COPY throughline-*.tgz /tmp/throughline.tgz
RUN npm install --global /tmp/throughline.tgz
USER 1000
