# Adds PostgreSQL to compose.yaml. docs/hosting.md says how to turn it on.
services:
  bot:
    environment:
      SPASMAGER_DATABASE_URL: postgresql://spasmager:${POSTGRES_PASSWORD:?set it in .env}@database/spasmager
    depends_on:
      database:
        condition: service_healthy

  database:
    # Another major version cannot read this one's volume: back up first, and restore.
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: spasmager
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket answers while the first start is still setting up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=spasmager]
      interval: 5s
      retries: 24
    logging:
      driver: local

volumes:
  postgres:
