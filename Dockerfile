FROM node:22-bookworm-slim AS build
WORKDIR /opt/equilibrist
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY scripts/bundle.ts scripts/
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts && chmod +x dist/cli/main.js

FROM node:22-bookworm-slim
WORKDIR /opt/equilibrist
COPY --from=build /opt/equilibrist/node_modules node_modules
COPY --from=build /opt/equilibrist/dist dist
COPY package.json LICENSE ./
COPY examples examples
RUN ln -s /opt/equilibrist/dist/cli/main.js /usr/local/bin/equilibrist && install -d -o node -g node /data

# The service refuses to start on this address until EQUILIBRIST_TOKEN is set.
ENV NODE_ENV=production EQUILIBRIST_HOST=0.0.0.0 EQUILIBRIST_PORT=8080 EQUILIBRIST_DB=/data/equilibrist.db
USER node
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.EQUILIBRIST_PORT}/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["equilibrist"]
CMD ["serve"]
