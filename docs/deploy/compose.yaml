name: spasmager

services:
  bot:
    build:
      context: ../..
      dockerfile: docs/deploy/Dockerfile
    restart: unless-stopped
    # The bot takes up to 20 seconds to finish the work in hand.
    stop_grace_period: 30s
    # For further settings. `setup` saves the token in the volume.
    env_file:
      - path: .env
        required: false
    environment:
      SPASMAGER_START_COMMAND: docker compose up -d --force-recreate
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    logging:
      driver: local

volumes:
  data:
