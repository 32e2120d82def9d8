"""Paced requests to Discord, and what a server lets a person do."""
