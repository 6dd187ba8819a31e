"""`sg40k completion` prints the script that makes Tab work in a shell."""

import click
from click.shell_completion import get_completion_class

from converter.cli.values import one_of


@click.command()
@click.argument("shell", type=one_of(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script for Tab completion in a shell.

    \b
    bash, in ~/.bashrc:    eval "$(sg40k completion bash)"
    zsh, in ~/.zshrc:      eval "$(sg40k completion zsh)"
    fish, in config.fish:  sg40k completion fish | source
    """
    if completer := get_completion_class(shell):
        click.echo(completer(ctx.find_root().command, {}, "sg40k", "_SG40K_COMPLETE").source())
