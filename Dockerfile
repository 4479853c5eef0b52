# "make image" compiles the static binary into the build context, out/image. The base adds only CA certificates.
ARG BASE_IMAGE=gcr.io/distroless/static:nonroot
FROM ${BASE_IMAGE}
ARG TARGETARCH
COPY ${TARGETARCH}/manager /manager
USER 65532:65532
ENTRYPOINT ["/manager"]
